/* printf's %.17g took a third of the host's time for a tick. In the range where a match's numbers
 * lie, one 128-bit product gives the same digits. */
#include "replay/rules_json.h"

#include <math.h>

static guint64 power_of_ten(int exponent) {
    guint64 power = 1;
    while (exponent-- > 0)
        power *= 10;
    return power;
}

/* Writes digits / 10^places, without final zeros. */
static void append_decimal(GString *out, bool negative, guint64 digits, int places) {
    char text[32], *end = text + sizeof text, *start = end;
    for (; places > 0 && digits % 10 == 0; places--)
        digits /= 10;
    for (int written = 0; digits > 0 || written <= places; written++, digits /= 10) {
        if (written == places && places > 0)
            *--start = '.';
        *--start = (char)('0' + digits % 10);
    }
    if (negative)
        *--start = '-';
    g_string_append_len(out, start, end - start);
}

/* Seventeen or eighteen significant digits, correctly rounded, which always read back exactly. */
static void append_all_digits(GString *out, double number) {
    int exponent;
    guint64 mantissa = (guint64)ldexp(frexp(fabs(number), &exponent), DBL_MANT_DIG);
    int places = 16 - (int)floor((exponent - 1) * G_LN2 / G_LN10), shift = DBL_MANT_DIG - exponent;
    __uint128_t scaled =
        (__uint128_t)mantissa * power_of_ten(places / 2) * power_of_ten(places - places / 2);
    append_decimal(out, number < 0, (guint64)((scaled + ((__uint128_t)1 << (shift - 1))) >> shift),
                   places);
}

void append_exact_number(GString *out, double number) {
    double size = fabs(number), millionths = round(size * 1e6);
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    if (size == 0 && signbit(number))
        g_string_append(out, "-0.0"); /* many readers take -0 for the integer 0 */
    else if (size < 1e9 && size == floor(size))
        append_decimal(out, number < 0, (guint64)size, 0);
    else if (size < 1e9 && millionths / 1e6 == size) /* the division rounds just as a reader will */
        append_decimal(out, number < 0, (guint64)millionths, 6);
    else if (size < 1e9 && size >= 1e-4)
        append_all_digits(out, number);
    else
        g_string_append(out, g_ascii_dtostr(text, sizeof text, number));
}
