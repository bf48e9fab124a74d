/* Playing an export from its own bytes, beside the reel that it was made from. */
#ifndef SN_FORMATS_EXPORT_REPLAY_H
#define SN_FORMATS_EXPORT_REPLAY_H

#include "base/memory.h"
#include "sinew/export.h"

/* Some or all of a part, as a runtime would draw it. */
typedef struct sn_drawn_piece {
    int part;
    int count;
    const int *points; /* per vertex, the part's point; or NULL if they are the same */
    sn_vec2 *places;   /* in the rig's space */
} sn_drawn_piece;

typedef SN_LIST(sn_drawn_piece) sn_drawn_pieces;

/* Lists what shows, back to front, in memory of `cx`. Animation -1 is the file's own pose. */
typedef bool sn_replay(sn_context *cx, void *user, int animation, double time,
                       sn_drawn_pieces *pieces);

/* Adds the gates vertex_error, wrong_parts and wrong_order to `options->verify`. */
bool sn_replay_compare(sn_context *cx, const sn_reel *reel, sn_replay *replay, void *user,
                       const sn_export_options *options);

/* The key in force, and the share of the way to the next. */
int sn_replay_locate(const float *times, int count, double time, double *progress);

bool sn_gltf_verify(sn_context *cx, const sn_reel *reel, sn_export_file file,
                    const sn_export_options *options);

#endif
