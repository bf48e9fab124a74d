/* What the readers of a scene's pieces share. */
#ifndef SN_FORMATS_SCENE_JSON_H
#define SN_FORMATS_SCENE_JSON_H

#include "base/memory.h"
#include "formats/motion/channel_json.h"
#include "sinew/scene.h"

typedef struct sn_loaded_rig {
    const char *name; /* its path */
    sn_rig *rig;
} sn_loaded_rig;

typedef struct sn_scene_reader {
    sn_context *cx;
    sn_scene *scene;
    SN_LIST(sn_loaded_rig) rigs; /* so that layers with one file share it */
    double highest_rate;         /* of the motions */
    double declared_rate;        /* the highest that a shot gives */

    sn_shot *shot;   /* being read */
    double last_key; /* of that shot: the time at which nothing more happens */
} sn_scene_reader;

/* scene_values.c */
/* The path of a file that a document names. */
const char *sn_scene_path(sn_json name);
/* A channel of time alone. */
void sn_scene_channel_read(sn_scene_reader *reader, sn_json json, const sn_value_syntax *syntax,
                           int width, const double *otherwise, sn_channel *channel);
sn_channel sn_scene_number_read(sn_scene_reader *reader, sn_json json, double otherwise);
sn_channel sn_scene_point_read(sn_scene_reader *reader, sn_json json, sn_vec2 otherwise);
void sn_scene_note_time(sn_scene_reader *reader, double time);
/* The index, or -1 with an error. */
int sn_layer_named(sn_json name, const sn_shot *shot);
int sn_socket_named(sn_json name, const sn_scene_layer *layer);
/* A point, a layer's name, or an object that may have `more_keys` too. The layers must have their
 * rigs and anchors. */
sn_place sn_place_read(sn_scene_reader *reader, sn_json json, const char *more_keys);

/* scene_layers.c. Also gives the shot its canvas if it has none. */
bool sn_scene_layers_read(sn_scene_reader *reader, sn_json list);

/* scene_acting.c: a layer's "motions", "set", "reach" and "holds". */
void sn_scene_acting_read(sn_scene_reader *reader, sn_json json, sn_scene_layer *layer);

#endif
