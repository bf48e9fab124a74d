/* The words for the two sides, as they stand in standard names and in files. */
#ifndef SN_RIG_SIDES_H
#define SN_RIG_SIDES_H

/* 0 is left and 1 is right, as in the arrays that hold something for each side. */
static inline const char *sn_side_word(int side)
{
    return side == 0 ? "left" : "right";
}

/* The way on the screen of a facing: +1 is toward +x. */
static inline const char *sn_facing_word(int facing)
{
    return facing > 0 ? "right" : "left";
}

#endif
