/* An eye or a mouth, sorted into its opening, what shows through that, and what lies round it. */
#ifndef SN_BUILD_PUPPET_FACE_OPENING_H
#define SN_BUILD_PUPPET_FACE_OPENING_H

#include "build/puppet/face/art.h"
#include "build/puppet/face/lens.h"
#include "build/puppet/puppet.h"

/* The lightness below which a colour reads as ink. */
#define SN_DARK 0.45

typedef SN_LIST(const sn_art_piece *) sn_piece_list;

/* One filled or stroked shape of a piece. */
typedef struct sn_face_shape {
    sn_role role;
    sn_node node; /* with the opacity and the nearest clip of the groups round it */
    sn_box box;   /* of its outlines, within that clip */
    double area;  /* of the box, if it is filled; else 0 */
    double lightness;
    bool is_lip; /* one of two that meet at the aperture */
} sn_face_shape;

typedef struct sn_face_shapes {
    sn_face_shape *items; /* back to front */
    int count, capacity;
    int aperture; /* the one that opens, or the line that stands for it; -1 if none can */
    bool opens;
    bool is_bare_line; /* the aperture is a mouth's only line, with no lips or fill */
} sn_face_shapes;

/* The shapes of pieces that are all drawings, with the aperture of an eye or a mouth chosen. */
sn_face_shapes sn_face_shapes_of(sn_context *cx, const sn_piece_list *pieces, sn_role role);

/* The outline of a shape that has the largest box. */
const sn_outline *sn_face_main_outline(const sn_node *node);

typedef enum sn_trait {
    SN_TRAIT_EDGE,     /* the aperture, or a lens round it such as lips or an outline */
    SN_TRAIT_LIP,      /* a lens that lies along one side of it */
    SN_TRAIT_LINE,     /* the line that stands for an aperture */
    SN_TRAIT_WINDOW,   /* the clip on what is inside */
    SN_TRAIT_LID,      /* ink for the shut line of an eye that is drawn with none */
    SN_TRAIT_FOLLOWER, /* lashes, lids, creases */
    SN_TRAIT_INSIDE,   /* moved by the caller */
    SN_TRAIT_FRAME,    /* the clip on it all; moved by the caller */
} sn_trait;

typedef struct sn_opening_outline {
    sn_trait trait;
    const sn_outline *outline;
    sn_role role;
    sn_box box;        /* of the shape that it belongs to */
    sn_lens *lens;     /* of an edge */
    bool is_clockwise; /* or, for a line, from the left */
    double share;      /* of the edge's move, that a follower takes */
} sn_opening_outline;

typedef struct sn_opening {
    sn_part art;
    sn_lens drawn;
    bool is_inked; /* a stroke or a dark shape still shows when the aperture is shut */
    SN_LIST(sn_opening_outline) outlines;
} sn_opening;

typedef struct sn_opening_pose {
    sn_lens edge, window;
    double lid;      /* half the thickness of the lid's line */
    double rounding; /* 0..1: how far what is round the edge evens out, as pursed lips do */
} sn_opening_pose;

typedef struct sn_opening_plan {
    const sn_face_shapes *shapes;
    sn_opening_pose drawn;
    const sn_outline *frame; /* or NULL */
    const char *file;
} sn_opening_plan;

bool sn_opening_make(sn_context *cx, const sn_opening_plan *plan, sn_opening *opening);

/* The line that is added along the upper edge of an eye with no ink. */
sn_lens sn_opening_lid(const sn_opening_pose *pose);

/* The art's points in a pose, with what the caller moves left as drawn; or NULL. */
sn_vec2 *sn_opening_place(sn_context *cx, const sn_opening *opening, const sn_opening_pose *pose);

#endif
