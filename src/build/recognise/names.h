/* What the name of a layer says, in any case, word order and editor's spelling. */
#ifndef SN_BUILD_RECOGNISE_NAMES_H
#define SN_BUILD_RECOGNISE_NAMES_H

#include "base/text.h"
#include "build/puppet/puppet.h"

/* In the order of their enums. */
#define SN_ROLE_WORDS                                                                              \
    "ground figure hips torso neck arm upperArm lowerArm hand leg upperLeg lowerLeg foot tail "    \
    "skirt coat coatBack scarf backpack torsoOverArm head hairBack hairFront cap ear eye pupil "   \
    "brow nose mouth teeth tongue faceMark"
#define SN_JOINT_WORDS                                                                             \
    "pelvis neck crown tail tailTip shoulder elbow wrist fingertip hip knee ankle heel toe"
#define SN_VIEW_WORDS "front threeQuarter side"
#define SN_PLAN_WORDS "biped face quadruped"
#define SN_SOCKET_WORDS                                                                            \
    "head chin chest mouth crown seat held body tail hand grip foot foreFoot hindFoot"
#define SN_LABEL_WORDS "none left right near far"

/* What a name says of the side. It tells the two of a pair apart; geometry says which is which. */
typedef enum sn_side_label {
    SN_LABEL_NONE,
    SN_LABEL_LEFT,
    SN_LABEL_RIGHT,
    SN_LABEL_NEAR,
    SN_LABEL_FAR,
    SN_LABEL_COUNT
} sn_side_label;

typedef enum sn_term_kind {
    SN_TERM_PART,      /* its value is a role, as is that of the next four */
    SN_TERM_CLOTHES,   /* goes with the limb that it is drawn inside, if any */
    SN_TERM_QUADRUPED, /* a part of a four-legged character only */
    SN_TERM_VARIANT,
    SN_TERM_REST, /* the variant that shows at rest */
    SN_TERM_JOINT,
    SN_TERM_SOCKET,
    SN_TERM_VIEW,
    SN_TERM_LABEL,
    SN_TERM_MARKER,   /* these have no value */
    SN_TERM_GUIDES,   /* a group of markers and the lines between them */
    SN_TERM_BACKDROP, /* no part of the character */
    SN_TERM_DETAIL,   /* shading or trim on the part that the rest of the name gives */
    SN_TERM_FILLER,   /* what editors call things */
} sn_term_kind;

enum {
    SN_MAX_TERM_WORDS = 3
};

typedef struct sn_term {
    sn_term_kind kind;
    int value;
    int word_count;
    const char *words[SN_MAX_TERM_WORDS]; /* in lower case and the singular */
} sn_term;

typedef SN_LIST(sn_term) sn_vocabulary;

typedef enum sn_meaning_kind {
    SN_MEANS_NOTHING, /* there is no name, or one that an editor made up */
    SN_MEANS_UNKNOWN,
    SN_MEANS_PART,
    SN_MEANS_JOINT,
    SN_MEANS_SOCKET,
    SN_MEANS_VIEW,
    SN_MEANS_GUIDES,
    SN_MEANS_BACKDROP,
} sn_meaning_kind;

typedef struct sn_meaning {
    sn_meaning_kind kind;
    int value;           /* the role, joint, socket or view */
    const sn_term *term; /* that gave it */
    sn_side_label label;
    int joint; /* that it would mark if it were a dot, as "leftKnee" would; or -1 */
    int view;  /* that it would be if it held a whole figure, as "side" would; or -1 */
    bool is_plural, is_clothes, is_detail;
    bool is_exact;          /* it has no word that is not known */
    bool is_rest;           /* it says that it is the resting variant */
    char variant[24];       /* or empty */
    bool variant_is_unsure; /* a number or an unknown word, which a plain copy might also have */
} sn_meaning;

/* `name` may be NULL. */
sn_meaning sn_name_read(const sn_vocabulary *vocabulary, const char *name, bool is_quadruped);

/* For a layer inside a part: "aa" in a mouth. The kind is SN_MEANS_NOTHING if it is no variant. */
sn_meaning sn_name_read_variant(const sn_vocabulary *vocabulary, const char *name, sn_role role);

/* Without an editor's escapes and its suffixes for copies: "arm_x5F_L_2_" gives "arm_L". */
sn_phrase sn_name_clean(const char *name);

/* One of a list separated by single spaces. */
sn_phrase sn_nth_word(const char *words, int index);

/* As in "leftUpperArm", from one of the lists above. */
sn_phrase sn_sided_word(const char *words, int index, sn_side side);

/* Whether a part's term is one that only a four-legged figure has, such as "hind leg". */
bool sn_term_says_fore_or_hind(const sn_term *term);

#endif
