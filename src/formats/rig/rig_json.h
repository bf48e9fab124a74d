/* A rig in JSON, piece by piece. Each file named here holds a piece's reader and its writer. */
#ifndef SN_FORMATS_RIG_JSON_H
#define SN_FORMATS_RIG_JSON_H

#include "formats/json/json.h"
#include "formats/json/json_writer.h"
#include "sinew/formats.h"

/* rig_json.c. `rig` has its `file`, and the source that the document itself is, if any. */
bool sn_rig_from_json(sn_json root, sn_import_options options, sn_rig *rig);
void sn_rig_to_json(sn_writer *writer, const char *key, const sn_rig *rig);
/* A list that names every part once; absent, the order of the parts. */
bool sn_draw_order_read(sn_json list, sn_rig *rig);
bool sn_part_order_read(sn_json list, const sn_rig *rig, int *order);
void sn_part_order_write(sn_writer *writer, const char *key, const sn_rig *rig, const int *order);

/* bones_json.c */
bool sn_bones_read(sn_json list, sn_rig *rig);
void sn_bones_write(sn_writer *writer, const sn_rig *rig);
/* The bone that a text, or a member's key, names; or -1 with an error at `place`. */
int sn_bone_named(sn_json place, const sn_rig *rig, const char *name);
int sn_bone_read(sn_json name, const sn_rig *rig);

/* controls_json.c */
bool sn_controls_read(sn_json root, sn_rig *rig);
/* The range, default, meaning and choices. */
void sn_control_read_members(sn_json json, sn_control *control);
bool sn_sockets_read(sn_json map, sn_rig *rig);
bool sn_anatomy_read(sn_json json, sn_rig *rig);
void sn_anatomy_write(sn_writer *writer, const sn_rig *rig);
void sn_controls_write(sn_writer *writer, const sn_rig *rig);
void sn_sockets_write(sn_writer *writer, const sn_rig *rig);

/* mesh_json.c. `json` is the part, and `carried` the document's "pictures". */
bool sn_mesh_read(sn_json json, sn_json carried, sn_rig *rig, sn_part *part);
void sn_mesh_write(sn_writer *writer, const sn_rig *rig, const sn_part *part);
/* Only "origin", "at" and "density". */
bool sn_placement_read(sn_json json, sn_mesh *mesh);
/* [columns, rows], each from 1 to `limit`. */
void sn_grid_read(sn_json json, int limit, int *columns, int *rows);
/* The members "uvs" and "triangles" of `json`, for a part that has its points and picture. */
bool sn_mesh_read_surface(sn_json json, const sn_rig *rig, sn_part *part);
void sn_mesh_write_surface(sn_writer *writer, const sn_rig *rig, const sn_part *part);

/* weights_json.c: a part's "bones", "weights", "lint" and "skin". */
bool sn_cores_read(sn_json json, const sn_rig *rig, sn_part *part);
bool sn_weights_read(sn_json json, sn_json carried, sn_rig *rig, sn_part *part);
void sn_cores_write(sn_writer *writer, const sn_rig *rig, const sn_part *part);
void sn_weights_write(sn_writer *writer, const sn_rig *rig, const sn_part *part);

/* correctives_json.c: the member "correctives" of a part's skin. */
void sn_correctives_read(sn_json list, const sn_rig *rig, const sn_part *part);
void sn_correctives_write(sn_writer *writer, const sn_rig *rig, const sn_skin *skin);

/* joins_json.c: each part's "joined". `parts` is the list that the rig's were read from. */
bool sn_joins_read(sn_json parts, sn_rig *rig);
void sn_joins_write(sn_writer *writer, const sn_rig *rig, const sn_part *part);

/* rows_json.c */
/* A row for each point, as {"bone": weight} or [{"bone", "weight"}]. Weights are not judged. */
bool sn_rows_read(sn_json list, const sn_rig *rig, const sn_part *part, sn_weight_rows *rows);
/* The author's rows, one for each vertex as it was drawn. Those that are not judged here are judged
 * when they are solved. */
void sn_painted_rows_read(sn_json list, bool is_judged, const sn_rig *rig, sn_part *part);
void sn_painted_rows_write(sn_writer *writer, const sn_rig *rig, const sn_part *part);
void sn_skin_rows_write(sn_writer *writer, const sn_rig *rig, const sn_part *part);

#endif
