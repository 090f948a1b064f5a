#include "replay/brand.h"

void brand_clear(Brand *brand) {
    g_free(brand->name);
    g_free(brand->contact);
    g_free(brand->logo_path);
    g_clear_pointer(&brand->logo, g_bytes_unref);
    g_clear_pointer(&brand->style, g_bytes_unref);
}

const LogoKind *logo_kind_of(const char *path) {
    static const LogoKind png = {.name = "logo.png", .type = "image/png"},
                          svg = {.name = "logo.svg", .type = "image/svg+xml"};
    g_autofree char *folded = g_ascii_strdown(path, -1);
    return g_str_has_suffix(folded, ".png") ? &png : g_str_has_suffix(folded, ".svg") ? &svg : NULL;
}

const char *brand_name(const Brand *brand) {
    return brand->name ? brand->name : "botarena";
}

char *brand_contact_link(const Brand *brand) {
    const char *contact = brand->contact ? brand->contact : "";
    if (g_regex_match_simple("^(https?://|mailto:)\\S+$", contact, G_REGEX_RAW, 0))
        return g_strdup(contact);
    return g_regex_match_simple("^[^\\s@:]+@[^\\s@:]+$", contact, G_REGEX_RAW, 0)
               ? g_strconcat("mailto:", contact, NULL)
               : NULL;
}

char *brand_stamp(const Brand *brand) {
    return g_strdup_printf("%s\n%s\n%x %x", brand_name(brand), brand->contact ? brand->contact : "",
                           brand->logo ? g_bytes_hash(brand->logo) : 0,
                           brand->style ? g_bytes_hash(brand->style) : 0);
}
