/* How an arena shows itself on its pages and pictures. */
#pragma once

#include <glib.h>

typedef struct {
    const char *name, *type; /* as it is served */
} LogoKind;

/* Any of it may be NULL. */
typedef struct {
    char *name, *contact;
    char *logo_path;
    const LogoKind *logo_kind;
    GBytes *logo, *style;
} Brand;

void brand_clear(Brand *brand);

/* By a file's ending. NULL if it is neither PNG nor SVG. */
const LogoKind *logo_kind_of(const char *path);

const char *brand_name(const Brand *brand);

/* Where its contact leads, if that is an email address or a web page; or NULL. */
char *brand_contact_link(const Brand *brand);

/* Changes whenever any of it does. */
char *brand_stamp(const Brand *brand);
