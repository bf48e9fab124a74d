/* A puppet: art sorted into roles, with its joints. Readers make one from an SVG, layers or a
 * single picture, and sn_puppet_assemble() turns it into a rig with the standard names.
 *
 * Everything is in world space, in the pose that was drawn. */
#ifndef SN_BUILD_PUPPET_PUPPET_H
#define SN_BUILD_PUPPET_PUPPET_H

#include "base/memory.h"
#include "sinew/rig.h"

typedef enum sn_body_plan {
    SN_PLAN_BIPED,
    SN_PLAN_FACE,
    SN_PLAN_QUADRUPED /* its forelegs are arms, and its paws hands and feet */
} sn_body_plan;

typedef enum sn_view_kind {
    SN_VIEW_FRONT,
    SN_VIEW_THREE_QUARTER,
    SN_VIEW_SIDE
} sn_view_kind;

/* The character's own. Seen from the front, or facing +x, its right is toward -x. */
typedef enum sn_side {
    SN_SIDE_NONE,
    SN_SIDE_LEFT,
    SN_SIDE_RIGHT,
    SN_SIDE_COUNT
} sn_side;

typedef enum sn_role {
    SN_ROLE_GROUND, /* a shadow or a stand: follows the root */
    SN_ROLE_FIGURE, /* art of several limbs, or of any: bound by position */

    SN_ROLE_HIPS,
    SN_ROLE_TORSO,
    SN_ROLE_NECK,
    SN_ROLE_ARM, /* in one piece; with the hand, if that side has no piece for it */
    SN_ROLE_UPPER_ARM,
    SN_ROLE_LOWER_ARM,
    SN_ROLE_HAND,
    SN_ROLE_LEG, /* in one piece; with the foot, if that side has no piece for it */
    SN_ROLE_UPPER_LEG,
    SN_ROLE_LOWER_LEG,
    SN_ROLE_FOOT,
    SN_ROLE_TAIL,

    SN_ROLE_SKIRT,
    SN_ROLE_COAT,
    SN_ROLE_COAT_BACK,
    SN_ROLE_SCARF,
    SN_ROLE_BACKPACK,
    SN_ROLE_OVER_ARM, /* straps, a collar or a hood: on the torso, over the near upper arm */

    /* These follow the head. */
    SN_ROLE_HEAD, /* the skull, and whatever on it has no role of its own */
    SN_ROLE_HAIR_BACK,
    SN_ROLE_HAIR_FRONT,
    SN_ROLE_CAP,
    SN_ROLE_EAR,
    SN_ROLE_EYE,
    SN_ROLE_PUPIL,
    SN_ROLE_BROW,
    SN_ROLE_NOSE,
    SN_ROLE_MOUTH,
    SN_ROLE_TEETH, /* this and the tongue are drawn as the open mouth shows them */
    SN_ROLE_TONGUE,
    SN_ROLE_FACE_MARK, /* cheeks, freckles, glasses, a beard: slides with the face as it turns */
    SN_ROLE_COUNT
} sn_role;

/* Several pieces may share a role and a side. */
typedef struct sn_art_piece {
    sn_role role;
    sn_side side;
    /* NULL for the drawing that shows at rest. Else, in lower case: a hand's pose ("spread",
     * "point", "fist", "grip", "thumbsup"); a hair style or skull ("1", "2", ...); or a replacement
     * mouth or eye ("aa", "closed", ...). */
    const char *variant;
    const char *source; /* its name in the art, for messages */
    /* A drawing that is laid out whole, or a mesh with its picture decoded. It has no cores. */
    sn_part art;
} sn_art_piece;

typedef enum sn_joint_kind {
    /* These have no side. */
    SN_JOINT_PELVIS,
    SN_JOINT_NECK,  /* about which the head turns */
    SN_JOINT_CROWN, /* the top of the painted head */
    SN_JOINT_TAIL,
    SN_JOINT_TAIL_TIP,

    SN_JOINT_SHOULDER,
    SN_JOINT_ELBOW,
    SN_JOINT_WRIST,
    SN_JOINT_FINGERTIP,
    SN_JOINT_HIP,
    SN_JOINT_KNEE,
    SN_JOINT_ANKLE,
    SN_JOINT_HEEL, /* this and the toe are the points of the sole on which the foot rocks */
    SN_JOINT_TOE,
    SN_JOINT_COUNT
} sn_joint_kind;

typedef enum sn_evidence {
    SN_EVIDENCE_NONE, /* the puppet has no such joint */
    SN_EVIDENCE_SHAPE,
    SN_EVIDENCE_PIVOT,
    SN_EVIDENCE_MARKER,
    SN_EVIDENCE_MAP
} sn_evidence;

typedef struct sn_joint {
    sn_evidence evidence;
    sn_vec2 point;
} sn_joint;

/* A limb has all of its joints or none. A body has a pelvis and a neck, and a head has a neck and
 * a crown. */
typedef struct sn_puppet {
    sn_body_plan plan;
    sn_view_kind view;
    int facing;    /* +1 toward +x, and in a front view; else -1 */
    bool is_stock; /* takes the ranges of the stock rigs rather than those of cut-outs */
    /* The roles say nothing of depth that the art does not: keep the order in which it was painted.
     * False for a sheet, whose order comes from its roles. */
    bool keeps_paint_order;
    SN_LIST(sn_art_piece) pieces; /* back to front, as painted */
    sn_joint joints[SN_JOINT_COUNT][SN_SIDE_COUNT];
    SN_LIST(sn_landmark) sockets; /* those that the art marks, by their standard names */
    /* Its pieces were cut from one picture to suit its joints: they need no covers or helper bones,
     * and its limbs may be drawn as curves. */
    bool is_cut_to_fit;
    const char *face_bone; /* the bone that carries the face, if it is not "head" */
    /* Degrees out from hanging at which each arm clears the body; 0 to judge that by the hips. */
    double arm_clearance[SN_SIDE_COUNT];
} sn_puppet;

/* "left", "right" or "". */
const char *sn_side_name(sn_side side);

/* The side that is toward the camera, which in a front view is both. */
bool sn_puppet_is_near(const sn_puppet *puppet, sn_side side);

bool sn_puppet_has_joint(const sn_puppet *puppet, sn_joint_kind kind, sn_side side);

/* The first piece of a role and side that shows at rest, or NULL. */
const sn_art_piece *sn_puppet_piece(const sn_puppet *puppet, sn_role role, sn_side side);

static inline bool sn_role_follows_head(sn_role role)
{
    return role >= SN_ROLE_HEAD;
}

/* A box round the paint of a piece. `rig` holds its picture. */
sn_box sn_art_piece_bounds(const sn_rig *rig, const sn_art_piece *piece);

#endif
