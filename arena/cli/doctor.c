#include "run.h"

#include "present/doctor.h"

bool run_doctor(Invocation *invocation, GError **error) {
    g_auto(Diagnosis) diagnosis = doctor_examine(invocation_sandbox(invocation));
    if (!print_json(invocation, diagnosis_json(&diagnosis)))
        print_diagnosis(&diagnosis);
    return diagnosis.works || fail(error, FAILURE_HOST, "--sandbox %s does not work here",
                                   invocation_sandbox(invocation));
}
