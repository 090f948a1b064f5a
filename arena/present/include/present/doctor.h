#pragma once

#include "doctor/doctor.h"
#include "support/json.h"

json_t *diagnosis_json(const Diagnosis *diagnosis);
void print_diagnosis(const Diagnosis *diagnosis);
