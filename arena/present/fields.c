#include "present/fields.h"

json_t *fields_json(Audience audience, const JsonField *fields) {
    json_t *object = json_object();
    for (const JsonField *field = fields; field->key; field++) {
        if (field->value && (field->is_public || audience == FOR_OPERATOR))
            json_object_set(object, field->key, field->value);
        json_decref(field->value);
    }
    return object;
}
