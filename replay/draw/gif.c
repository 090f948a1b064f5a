#include "draw/gif.h"

#include "draw/paint.h"

#include <gif_lib.h>
#include <string.h>

enum { COLOURS = 256, UNCHANGED = COLOURS - 1, CHANNEL_BITS = 6, RAMP_STEPS = 9 };

struct Gif {
    GifFileType *file;
    GByteArray *bytes;
    bool failed;
    int width, height;
    GifColorType palette[COLOURS];
    int colours;
    guint8 nearest[1 << 3 * CHANNEL_BITS]; /* a palette index plus one, or 0 if not yet looked up */
    guint32 *previous;
    guint8 *changes;
};

static GifByteType blend(int from, int to, int shift, int step) {
    return (GifByteType)(((from >> shift & 255) * (RAMP_STEPS - 1 - step) +
                          (to >> shift & 255) * step) /
                         (RAMP_STEPS - 1));
}

/* Builds the palette. Nearly every pixel is one of the INK_ colours, or a blend of two of them at
 * an edge or in a fade. */
static void mix_palette(Gif *gif) {
    static const int ramps[][2] = {
        {INK_FLOOR, INK_A},     {INK_FLOOR, INK_B},   {INK_FLOOR, INK_TEXT}, {INK_FLOOR, INK_FAULT},
        {INK_FLOOR, INK_STEEL}, {INK_BACK, INK_A},    {INK_BACK, INK_B},     {INK_BACK, INK_DIM},
        {INK_A, INK_WHITE},     {INK_B, INK_WHITE},   {INK_A, INK_B},        {INK_GRID, INK_A},
        {INK_LINE, INK_B},      {INK_BACK, INK_LINE}, {INK_FLOOR, INK_HILL}, {INK_HILL, INK_A},
        {INK_HILL, INK_B}};
    for (size_t ramp = 0; ramp < G_N_ELEMENTS(ramps); ramp++)
        for (int step = 0; step < RAMP_STEPS; step++) {
            int from = ramps[ramp][0], to = ramps[ramp][1];
            gif->palette[gif->colours++] = (GifColorType){
                blend(from, to, 16, step), blend(from, to, 8, step), blend(from, to, 0, step)};
        }
}

static guint8 index_of(Gif *gif, guint32 pixel) {
    int red = (int)(pixel >> 16 & 255), green = (int)(pixel >> 8 & 255), blue = (int)(pixel & 255),
        least = G_MAXINT;
    int drop = 8 - CHANNEL_BITS;
    guint8 *nearest =
        &gif->nearest[((red >> drop) << CHANNEL_BITS | green >> drop) << CHANNEL_BITS |
                      blue >> drop];
    if (*nearest)
        return *nearest - 1;
    for (int i = 0; i < gif->colours; i++) {
        int r = gif->palette[i].Red - red, g = gif->palette[i].Green - green,
            b = gif->palette[i].Blue - blue;
        if (r * r + g * g + b * b < least) {
            least = r * r + g * g + b * b;
            *nearest = (guint8)(i + 1);
        }
    }
    return *nearest - 1;
}

static void check(Gif *gif, int status) {
    gif->failed |= status != GIF_OK;
}

static int keep_bytes(GifFileType *file, const GifByteType *bytes, int size) {
    g_byte_array_append(file->UserData, bytes, (guint)size);
    return size;
}

Gif *gif_begin(int width, int height) {
    static const GifByteType FOR_EVER[] = {1, 0, 0};
    Gif *gif = g_new0(Gif, 1);
    gif->width = width;
    gif->height = height;
    gif->previous = g_new0(guint32, width * height);
    gif->changes = g_new0(guint8, width * height);
    gif->bytes = g_byte_array_new();
    gif->file = EGifOpen(gif->bytes, keep_bytes, NULL);
    if (!gif->file)
        g_error("cannot start a GIF");
    mix_palette(gif);
    EGifSetGifVersion(gif->file, true);
    check(gif, EGifPutScreenDesc(gif->file, width, height, 8, 0,
                                 &(ColorMapObject){COLOURS, 8, false, gif->palette}));
    check(gif, EGifPutExtensionLeader(gif->file, APPLICATION_EXT_FUNC_CODE));
    check(gif, EGifPutExtensionBlock(gif->file, 11, "NETSCAPE2.0"));
    check(gif, EGifPutExtensionBlock(gif->file, sizeof FOR_EVER, FOR_EVER));
    check(gif, EGifPutExtensionTrailer(gif->file));
    return gif;
}

/* Fills `changes` with the pixels that differ from the previous frame, and returns their bounding
 * box. The box is always at least one pixel in size. */
static cairo_rectangle_int_t find_changes(Gif *gif, cairo_surface_t *frame) {
    int left = gif->width - 1, right = 0, top = gif->height - 1, bottom = 0;
    memset(gif->changes, UNCHANGED, (size_t)gif->width * gif->height);
    for (int y = 0; y < gif->height; y++) {
        const guint32 *row = (const void *)(cairo_image_surface_get_data(frame) +
                                            y * cairo_image_surface_get_stride(frame));
        guint32 *before = gif->previous + y * gif->width;
        if (memcmp(row, before, gif->width * sizeof *row) == 0)
            continue;
        for (int x = 0; x < gif->width; x++) {
            if (row[x] == before[x])
                continue;
            gif->changes[y * gif->width + x] = index_of(gif, before[x] = row[x]);
            left = MIN(left, x);
            right = MAX(right, x);
        }
        top = MIN(top, y);
        bottom = y;
    }
    return (cairo_rectangle_int_t){
        .x = left, .y = top, .width = MAX(right - left + 1, 1), .height = MAX(bottom - top + 1, 1)};
}

void gif_add_frame(Gif *gif, cairo_surface_t *frame, int hundredths) {
    cairo_surface_flush(frame);
    cairo_rectangle_int_t box = find_changes(gif, frame);
    GifByteType control[4];
    EGifGCBToExtension(&(GraphicsControlBlock){.DisposalMode = DISPOSE_DO_NOT,
                                               .UserInputFlag = false,
                                               .DelayTime = hundredths,
                                               .TransparentColor = UNCHANGED},
                       control);
    check(gif, EGifPutExtension(gif->file, GRAPHICS_EXT_FUNC_CODE, sizeof control, control));
    check(gif, EGifPutImageDesc(gif->file, box.x, box.y, box.width, box.height, false, NULL));
    for (int y = box.y; y < box.y + box.height; y++)
        check(gif, EGifPutLine(gif->file, gif->changes + y * gif->width + box.x, box.width));
}

GBytes *gif_end(Gif *gif) {
    check(gif, EGifCloseFile(gif->file, NULL));
    GBytes *written = g_byte_array_free_to_bytes(gif->bytes);
    if (gif->failed)
        g_clear_pointer(&written, g_bytes_unref);
    g_free(gif->previous);
    g_free(gif->changes);
    g_free(gif);
    return written;
}
