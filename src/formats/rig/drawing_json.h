/* Vector art and morph targets in JSON. Each file named here holds a reader and its writer. */
#ifndef SN_FORMATS_DRAWING_JSON_H
#define SN_FORMATS_DRAWING_JSON_H

#include "formats/motion/channel_json.h"

#define SN_PATH_KEYS "type name closed vertices vertexTracks morphs keepArea"

/* What the pieces of a drawing are read into. */
typedef struct sn_drawing_reader {
    sn_rig *rig;
    sn_json pictures; /* those that the document carries */
} sn_drawing_reader;

/* drawing_json.c: a part's "items", "opacity" and "clip". The drawing is not laid out yet. */
sn_drawing *sn_drawing_read(sn_json part, const sn_drawing_reader *reader);
void sn_drawing_write(sn_writer *writer, const sn_rig *rig, const sn_drawing *drawing);

/* outline_json.c: an item of type "path", whose keys the caller has checked. */
bool sn_outline_read(sn_json json, const sn_rig *rig, sn_outline *outline);
void sn_outline_write(sn_writer *writer, const sn_outline *outline);

/* morphs_json.c. A vertex is 3 points on an outline, and 1 on a mesh. */
sn_morph *sn_morphs_read(sn_json map, const sn_rig *rig, int vertex_count, int points_per_vertex,
                         int *count);
void sn_morphs_write(sn_writer *writer, const sn_morph *morphs, int count, int point_count);

/* style_json.c: the items "fill", "stroke", "trim" and "puckerBloat" of a shape. */
bool sn_fill_read(sn_json json, const sn_drawing_reader *reader, sn_node *node);
bool sn_stroke_read(sn_json json, const sn_drawing_reader *reader, sn_node *node);
bool sn_trim_read(sn_json json, const sn_drawing_reader *reader, sn_node *node);
bool sn_pucker_read(sn_json json, const sn_drawing_reader *reader, sn_node *node);
void sn_styles_write(sn_writer *writer, const sn_rig *rig, const sn_node *node);
/* One field of a look, constant or not. */
bool sn_look_read(sn_json json, const sn_rig *rig, sn_look_field field, sn_node *node);
void sn_look_write(sn_writer *writer, const char *key, sn_look_field field, const sn_node *node);

#endif
