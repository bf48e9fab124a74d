/* The shapes and amounts from which a drawn face gets its controls, as read from
 * data/controls/face.json. */
#ifndef SN_BUILD_PUPPET_FACE_RECIPE_H
#define SN_BUILD_PUPPET_FACE_RECIPE_H

typedef enum sn_face_viseme {
    SN_FACE_AA,
    SN_FACE_IH,
    SN_FACE_OU,
    SN_FACE_EE,
    SN_FACE_OH,
    SN_FACE_VISEME_COUNT
} sn_face_viseme;

enum {
    SN_MOOD_COUNT = 5
};

/* An open mouth. Lengths are in half-widths of the drawn one. */
typedef struct sn_mouth_shape {
    const char *name;
    double width;
    double raise, drop;   /* of the upper and the lower lip, from the shut line */
    double round;         /* 0 for pointed corners, 1 for an oval */
    double square;        /* more than 0 fills it out toward the corners */
    double bow;           /* 0: the corners drop to mid-height; 1: they stay on the shut line */
    double corners;       /* the share of a mood's bend that it takes */
    double teeth, tongue; /* how much shows below the upper lip, and above the lower */
} sn_mouth_shape;

/* In heights of the drawn eye. */
typedef struct sn_lid_shape {
    double upper, lower; /* how far each lid closes; less than 0 opens the eye wider */
    double slant;        /* how much lower the upper lid is at the inner corner */
    double arch;         /* how much lower the lower lid is at both corners */
    double shut_bend;    /* of the shut line, in half-widths; more than 0 sags */
} sn_lid_shape;

/* In lengths of the drawn brow. */
typedef struct sn_brow_shape {
    double inner, outer, arch; /* how far its ends rise, and its middle above them */
    double pinch;              /* toward the nose */
} sn_brow_shape;

typedef struct sn_mood {
    const char *name;
    double bend;            /* how far the mouth's corners rise above its middle, in half-widths */
    double keep;            /* the share of the drawn bend that is added to that */
    double width, height;   /* factors on the mouth's, and on that of its opening */
    sn_mouth_shape resting; /* outside speech; of no width if the mouth stays as open as drawn */
    double opens_from;      /* the mood's strength at which it starts to take that shape */
    sn_lid_shape lids;
    sn_brow_shape brow;
} sn_mood;

typedef struct sn_turn_range {
    double toward, away; /* degrees, at a headTurn of 1 and of -1 */
    double nod;          /* how far the nose slides at a headNod of 1 */
} sn_turn_range;

/* Lengths on the head are in half-widths of the skull. */
typedef struct sn_face_recipe {
    sn_mouth_shape visemes[SN_FACE_VISEME_COUNT];
    double shut_thickness; /* of a mouth with no outline, in its widths */
    double jaw_drop;       /* as a share of the mouth's opening */
    sn_mood moods[SN_MOOD_COUNT];

    sn_lid_shape shut_lids; /* they meet at `upper` */
    sn_lid_shape wide_lids, downcast_lids;
    sn_brow_shape inner_brow, outer_brow;

    sn_turn_range turns[3]; /* per sn_view_kind */
    double cut_out_turn;    /* the share of those angles that is used on other than stock art */
    double eye_depth, mouth_depth, nose_depth;
    double narrowest, widest; /* factors on a turned feature's width */
    double pupil_lead;
    double hair_sway, hair_raise;
    double ear_sway; /* degrees */
} sn_face_recipe;

#endif
