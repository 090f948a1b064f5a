#include "core/json.h"

#include "core/text.h"

#include <float.h>
#include <math.h>

static uint64_t power_of_ten(int exponent) {
    uint64_t power = 1;
    while (exponent-- > 0)
        power *= 10;
    return power;
}

/* Writes digits / 10^places, without trailing zeros. */
static void append_decimal(FILE *out, bool negative, uint64_t digits, int places) {
    char text[32], *start = text + sizeof text;
    *--start = '\0';
    for (; places > 0 && digits % 10 == 0; places--)
        digits /= 10;
    for (int written = 0; digits > 0 || written <= places; written++, digits /= 10) {
        if (written == places && places > 0)
            *--start = '.';
        *--start = (char)('0' + digits % 10);
    }
    if (negative)
        *--start = '-';
    put(out, start);
}

/* Writes 17 or 18 significant digits, correctly rounded, which always parse back to the same
 * number. The digits are computed with 128-bit integers, because printf's %.17g is slow enough to
 * take a third of the host's time per tick. */
static void append_all_digits(FILE *out, double number) {
    int exponent;
    uint64_t mantissa = (uint64_t)ldexp(frexp(fabs(number), &exponent), DBL_MANT_DIG);
    int places = 16 - (int)floor((exponent - 1) * M_LN2 / M_LN10), shift = DBL_MANT_DIG - exponent;
    __uint128_t scaled =
        (__uint128_t)mantissa * power_of_ten(places / 2) * power_of_ten(places - places / 2);
    append_decimal(out, number < 0, (uint64_t)((scaled + ((__uint128_t)1 << (shift - 1))) >> shift),
                   places);
}

void put_number(FILE *out, const char *before, double number) {
    double size = fabs(number), millionths = round(size * 1e6);
    put(out, before);
    if (size == 0 && signbit(number))
        put(out, "-0.0"); /* many parsers read -0 as the integer 0 */
    else if (size < 1e9 && size == floor(size))
        append_decimal(out, number < 0, (uint64_t)size, 0);
    else if (size < 1e9 && millionths / 1e6 == size) /* six decimals parse back exactly */
        append_decimal(out, number < 0, (uint64_t)millionths, 6);
    else if (size < 1e9 && size >= 1e-4)
        append_all_digits(out, number);
    else
        fprintf(out, "%.17g", number);
}

void put_text(FILE *out, const char *before, const char *text) {
    static const char escaped[] = "\"\\\b\f\n\r\t", letters[] = "\"\\bfnrt";
    put(out, before);
    put(out, "\"");
    while (*text) {
        uint32_t character = text_next(&text);
        const char *special = character < 0x80 ? strchr(escaped, (int)character) : NULL;
        if (special)
            fprintf(out, "\\%c", letters[special - escaped]);
        else if (character >= ' ' && character < 0x80)
            putc_unlocked((int)character, out);
        else if (character < 0x10000)
            fprintf(out, "\\u%04X", character);
        else
            fprintf(out, "\\u%04X\\u%04X", 0xd7c0 + (character >> 10),
                    0xdc00 + (character & 0x3ff));
    }
    put(out, "\"");
}
