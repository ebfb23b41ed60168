/* Reads enough of a glTF 2 file to find what it needs, and whether a browser can be expected to draw it. */
#pragma once

#include "base/status.h"

/* Each is a list of texts. */
typedef struct Gltf {
    Value uris; /* of the buffers and images that are in other files, as written */
    Value animations, nodes;
} Gltf;

/* `file` is the bytes of a .gltf or a .glb. An error's message reads on from the file's name. */
Status gltf_read(Arena *arena, Value file, Gltf *gltf);
