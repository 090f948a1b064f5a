/* An arena's branding: the name, contact, logo and stylesheet on its pages and pictures. */
#pragma once

#include <glib.h>

typedef struct {
    const char *name, *type; /* the file name and MIME type under which the logo is served */
} LogoKind;

/* Any field may be NULL. */
typedef struct {
    char *name, *contact;
    char *logo_path;
    const LogoKind *logo_kind;
    GBytes *logo, *style;
} Brand;

void brand_clear(Brand *brand);

/* Returns the kind of logo from the file's extension, or NULL if it is neither PNG nor SVG. */
const LogoKind *logo_kind_of(const char *path);

const char *brand_name(const Brand *brand);

/* Returns a URL for the brand's contact if the contact is an email address or a web page. Otherwise
 * returns NULL. */
char *brand_contact_link(const Brand *brand);

/* Returns a string that changes whenever the name, contact, logo or stylesheet changes. */
char *brand_stamp(const Brand *brand);
