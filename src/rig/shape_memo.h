/* Remembers a part's last shape. A face has hundreds of targets, and most of it rests in most
 * frames. */
#ifndef SN_RIG_SHAPE_MEMO_H
#define SN_RIG_SHAPE_MEMO_H

#include "base/memory.h"
#include "rig/play/channel.h"

typedef struct sn_shape_memo {
    bool is_usable; /* the shape changes, and with controls alone */
    bool is_filled;
    sn_int_list controls; /* those that it reads */
    double *values;       /* theirs, when it was filled */
    sn_vec2 *points;
    sn_look *looks;
} sn_shape_memo;

bool sn_shape_memo_init(sn_context *cx, const sn_part *part, sn_shape_memo *memo);

/* As sn_part_shape(), with the same result. */
void sn_shape_memo_apply(sn_shape_memo *memo, const sn_moment *moment, const sn_part *part,
                         sn_vec2 *scratch, sn_vec2 *points, sn_look *looks);

#endif
