/* A baked reel in Spine's terms, for its own JSON and for rig-c's specs, which compile to it. */
#ifndef SN_FORMATS_EXPORT_SPINE_SPINE_H
#define SN_FORMATS_EXPORT_SPINE_SPINE_H

#include "formats/export/baked.h"
#include "formats/export/islands.h"
#include "formats/json/json_writer.h"

typedef struct sn_spine_region {
    const char *name; /* safe in an atlas, and as a file's name */
    sn_image image;
} sn_spine_region;

/* It has the name of its mesh's part. */
typedef struct sn_spine_attachment {
    int mesh;
    sn_island island;
    int region;
} sn_spine_attachment;

/* A slot shows one attachment, so a baked slot needs one for each island of its meshes. */
typedef struct sn_spine_slot {
    const char *name;
    int source; /* the baked slot */
    SN_LIST(sn_spine_attachment) attachments;
} sn_spine_slot;

/* Its setup pose is the rig at rest. */
typedef struct sn_spine {
    sn_context *cx; /* takes any error in writing */
    const sn_baked *baked;
    bool is_rigc;
    SN_LIST(sn_spine_slot) slots;
    SN_LIST(sn_spine_region) regions;
} sn_spine;

bool sn_spine_make(sn_context *cx, const sn_reel *reel, const sn_export_options *options,
                   sn_spine *spine);

/* What the slot shows in a frame of the reel, or NULL. */
const char *sn_spine_shown(const sn_spine *spine, const sn_spine_slot *slot, int frame);

/* Scale keys multiply this, so with animations it is never 0. */
sn_vec2 sn_spine_setup_scale(const sn_spine *spine, const sn_baked_node *node);

/* The members x, y, width and height of "skeleton". */
void sn_spine_write_bounds(sn_writer *json, const sn_spine *spine);

/* The members "bones" and "slots". */
void sn_spine_write_setup(sn_writer *json, const sn_spine *spine);

/* A member for each slot, with its attachments by name. */
void sn_spine_write_skin(sn_writer *json, const sn_spine *spine);

void sn_spine_write_animation(sn_writer *json, const sn_spine *spine,
                              const sn_animation *animation);

/* Plays the JSON text. The attachments of `spine` say which vertex is which point. */
bool sn_spine_verify(const sn_spine *spine, sn_export_file file, const sn_export_options *options);

#endif
