/* Decodes any bytes as a worker's frames, and reads all that the decoder vouches for. */
#include "core/decoder.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    for (Frame frame; frame_decode(bytes, size, &frame) == DECODE_FRAME; size -= frame.length) {
        bool note = frame.type == FRAME_FAULT || frame.type == FRAME_WARNING;
        if (frame.length > size || !action_is_valid(&frame.action))
            abort();
        if (note &&
            strlen(frame.note.where) + strlen(frame.note.text) + strlen(frame.note.traceback) >=
                frame.payload_size)
            abort();
        if (frame.type == FRAME_BROKEN && strlen(frame.note.text) >= frame.payload_size)
            abort();
        bytes += frame.length;
    }
    return 0;
}
