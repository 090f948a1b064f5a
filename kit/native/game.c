#include "game.h"

#include "action.h"
#include "named_tuple.h"

#include <structmember.h>

typedef enum { RULES, A, B, TICK, HILL, LAST_ACTIONS, WINNER, REASON, FAULTS, SLOT_COUNT } Slot;

static const char *const SLOT_NAMES[SLOT_COUNT] = {
    "rules", "a", "b", "tick", "hill", "last_actions", "winner", "reason", "faults_in_a_row"};

enum { FIGHTER_ITEMS = 7, HILL_ITEMS = 5 };

/* A game with a number beyond this limit is left to the Python code. The limit is far above any
 * value in a match, and far below where the engine's conversions would overflow. */
#define LARGEST 1e9

static struct {
    PyTypeObject *game, *fighter, *hill, *rules;
    Py_ssize_t offsets[SLOT_COUNT];
    PyObject *no_faults, *action_pairs[ACTION_TYPE_COUNT][ACTION_TYPE_COUNT];
} kit;

/* Caches the last Rules object that was converted. Rules are immutable, and a bot that looks ahead
 * uses the same object for every step. */
static struct {
    PyObject *object;
    Rules rules;
    bool are_plain;
} last;

static PyObject **slot(PyObject *game, Slot which) {
    return (PyObject **)((char *)game + kit.offsets[which]);
}

static bool find_slots(PyTypeObject *game) {
    for (Slot which = 0; which < SLOT_COUNT; which++) {
        PyObject *member = PyDict_GetItemString(game->tp_dict, SLOT_NAMES[which]);
        if (!member || !Py_IS_TYPE(member, &PyMemberDescr_Type) || PyDescr_TYPE(member) != game)
            return false;
        kit.offsets[which] = ((PyMemberDescrObject *)member)->d_member->offset;
    }
    return true;
}

bool game_prepare(PyTypeObject *game, PyTypeObject *fighter, PyTypeObject *hill,
                  PyTypeObject *rules) {
    if (!find_slots(game)) {
        PyErr_SetString(PyExc_TypeError, "these are not the kit's classes");
        return false;
    }
    if (!named_tuple_prepare(fighter, FIGHTER_ITEMS) || !named_tuple_prepare(hill, HILL_ITEMS))
        return false;
    kit.game = (PyTypeObject *)Py_NewRef(game);
    kit.fighter = (PyTypeObject *)Py_NewRef(fighter);
    kit.hill = (PyTypeObject *)Py_NewRef(hill);
    kit.rules = (PyTypeObject *)Py_NewRef(rules);
    for (int a = 0; a < ACTION_TYPE_COUNT; a++)
        for (int b = 0; b < ACTION_TYPE_COUNT; b++)
            if (!(kit.action_pairs[a][b] = PyTuple_Pack(2, action_name(a), action_name(b))))
                return false;
    return (kit.no_faults = Py_BuildValue("ii", 0, 0));
}

static bool read_real(PyObject *object, double *number) {
    return PyFloat_CheckExact(object) && fabs(*number = PyFloat_AS_DOUBLE(object)) <= LARGEST;
}

static bool read_count(PyObject *object, int *count) {
    int overflow;
    long value =
        object && PyLong_CheckExact(object) ? PyLong_AsLongAndOverflow(object, &overflow) : -1;
    *count = (int)value;
    return value >= 0 && value <= (long)LARGEST;
}

/* Returns NaN unless the attribute is an int, or a float where that is allowed. */
static double read_attribute(PyObject *object, const char *name, bool is_whole) {
    PyObject *value = PyObject_GetAttrString(object, name);
    double number = NAN;
    int count;
    if (read_count(value, &count))
        number = count;
    else if (value && !is_whole && PyFloat_CheckExact(value))
        number = PyFloat_AS_DOUBLE(value);
    Py_XDECREF(value);
    PyErr_Clear();
    return number;
}

static bool convert_rules(PyObject *object, Rules *rules) {
    *rules = rules_standard();
    for (const Rule *rule = RULE_TABLE; rule < RULE_TABLE + RULE_COUNT; rule++)
        if (!rules_set(rules, rule, read_attribute(object, rule->key, rule->whole)))
            return false;
    Angles *angles = &rules->angles;
    *angles = (Angles){.cone_cos = read_attribute(object, "cone_cos", false),
                       .turn_cos = read_attribute(object, "turn_cos", false),
                       .turn_sin = read_attribute(object, "turn_sin", false)};
    return fabs(angles->cone_cos) <= 1 && fabs(angles->turn_cos) <= 1 &&
           fabs(angles->turn_sin) <= 1 && rules_bots_fit(rules);
}

/* Reads the game's rules through the cache. Converting them can run arbitrary Python code, which
 * may replace the game's rules, so the cache is compared with the game again afterwards. */
static bool read_rules(PyObject *game, Rules *rules) {
    PyObject *object = *slot(game, RULES);
    if (object && object != last.object && Py_IS_TYPE(object, kit.rules)) {
        Py_INCREF(object);
        last.are_plain = convert_rules(object, rules);
        last.rules = *rules;
        Py_XSETREF(last.object, object);
    }
    *rules = last.rules;
    return last.are_plain && last.object == *slot(game, RULES);
}

/* Returns the items of a tuple of exactly this type and size, or NULL. */
static PyObject **items_of(PyObject *tuple, PyTypeObject *type, Py_ssize_t size) {
    return tuple && Py_IS_TYPE(tuple, type) && PyTuple_GET_SIZE(tuple) == size
               ? ((PyTupleObject *)tuple)->ob_item
               : NULL;
}

static bool read_vector(PyObject **items, Vector *vector) {
    return read_real(items[0], &vector->x) && read_real(items[1], &vector->y);
}

static bool read_fighter(PyObject *tuple, Fighter *fighter) {
    PyObject **items = items_of(tuple, kit.fighter, FIGHTER_ITEMS);
    return items && read_vector(items, &fighter->position) &&
           read_vector(items + 2, &fighter->facing) && read_real(items[4], &fighter->hp) &&
           fighter->hp >= TOLERANCE && read_count(items[5], &fighter->cooldown) &&
           read_count(items[6], &fighter->uses);
}

static bool read_hill(PyObject *tuple, const Rules *rules, World *world) {
    PyObject **items = items_of(tuple, kit.hill, HILL_ITEMS);
    if (rules->revision < 2)
        return tuple == Py_None;
    return items && read_vector(items, &world->hill.centre) &&
           read_count(items[2], &world->hill.ticks_left) &&
           read_vector(items + 3, &world->next_hill);
}

bool game_read(PyObject *game, Match *match, Rules *rules) {
    *match = (Match){.rules = rules};
    if (!read_rules(game, rules) || *slot(game, WINNER) != Py_None)
        return false;
    PyObject **faults = items_of(*slot(game, FAULTS), &PyTuple_Type, SIDES);
    PyObject **actions = items_of(*slot(game, LAST_ACTIONS), &PyTuple_Type, SIDES);
    for (int side = 0; side < SIDES; side++)
        if (!faults || !actions || !read_count(faults[side], &match->faults_in_a_row[side]) ||
            (match->world.last_actions[side] = action_type_of(actions[side])) ==
                ACTION_TYPE_COUNT ||
            !read_fighter(*slot(game, A + side), &match->world.fighters[side]))
            return false;
    return read_count(*slot(game, TICK), &match->result.ticks) &&
           read_hill(*slot(game, HILL), rules, &match->world);
}

bool match_is_finite(const Match *match) {
    const Fighter *fighters = match->world.fighters;
    return isfinite(fighters[0].facing.x + fighters[1].facing.x);
}

/* Returns a Python float for `number`, reusing `old` if the value is the same. Most numbers do not
 * change in a tick, and reuse is quicker than allocation. */
static PyObject *real_like(PyObject *old, double number) {
    double before = PyFloat_AS_DOUBLE(old);
    return before == number && signbit(before) == signbit(number) ? Py_NewRef(old)
                                                                  : PyFloat_FromDouble(number);
}

static PyObject *fighter_after(PyObject *before, const Fighter *fighter) {
    PyObject **old = ((PyTupleObject *)before)->ob_item;
    PyObject *items[FIGHTER_ITEMS] = {
        real_like(old[0], fighter->position.x), real_like(old[1], fighter->position.y),
        real_like(old[2], fighter->facing.x),   real_like(old[3], fighter->facing.y),
        real_like(old[4], fighter->hp),         PyLong_FromLong(fighter->cooldown),
        PyLong_FromLong(fighter->uses)};
    return named_tuple_of(kit.fighter, items, FIGHTER_ITEMS);
}

static PyObject *hill_after(PyObject *before, const World *world) {
    if (before == Py_None)
        return Py_NewRef(Py_None);
    PyObject **old = ((PyTupleObject *)before)->ob_item;
    PyObject *items[HILL_ITEMS] = {
        real_like(old[0], world->hill.centre.x), real_like(old[1], world->hill.centre.y),
        PyLong_FromLong(world->hill.ticks_left), real_like(old[3], world->next_hill.x),
        real_like(old[4], world->next_hill.y)};
    return named_tuple_of(kit.hill, items, HILL_ITEMS);
}

/* Builds a Game, and steals the references in `values`. Returns NULL if any value is NULL. */
static PyObject *game_of(PyObject *values[SLOT_COUNT]) {
    PyObject *game = kit.game->tp_alloc(kit.game, 0);
    bool is_whole = game;
    for (Slot which = 0; which < SLOT_COUNT; which++) {
        is_whole &= values[which] != NULL;
        if (game)
            *slot(game, which) = values[which];
        else
            Py_XDECREF(values[which]);
    }
    if (!is_whole)
        Py_CLEAR(game);
    return game;
}

PyObject *game_after(PyObject *before, const Match *match, const Decision decisions[SIDES]) {
    /* Hold references to the parts of `before`. An allocation may start a garbage collection, whose
     * finalisers could replace those parts. */
    PyObject *a = Py_NewRef(*slot(before, A)), *b = Py_NewRef(*slot(before, B)),
             *hill = Py_NewRef(*slot(before, HILL)), *rules = Py_NewRef(*slot(before, RULES));
    const int *faults = match->faults_in_a_row;
    PyObject *values[SLOT_COUNT] = {
        [RULES] = rules,
        [A] = fighter_after(a, &match->world.fighters[0]),
        [B] = fighter_after(b, &match->world.fighters[1]),
        [TICK] = PyLong_FromLong(match->result.ticks),
        [HILL] = hill_after(hill, &match->world),
        [LAST_ACTIONS] =
            Py_NewRef(kit.action_pairs[decisions[0].action.type][decisions[1].action.type]),
        [WINNER] = match->over ? PyUnicode_FromString(WINNER_NAMES[match->result.winner])
                               : Py_NewRef(Py_None),
        [REASON] = match->over ? PyUnicode_FromString(REASON_NAMES[match->result.reason])
                               : Py_NewRef(Py_None),
        [FAULTS] = faults[0] || faults[1] ? Py_BuildValue("ii", faults[0], faults[1])
                                          : Py_NewRef(kit.no_faults),
    };
    Py_DECREF(a);
    Py_DECREF(b);
    Py_DECREF(hill);
    return game_of(values);
}
