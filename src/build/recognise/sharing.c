/* Line art or shading that was painted over a whole figure, cut up among the pieces under it.
 *
 * Each pixel goes to the frontmost piece that reaches it. Pieces reach as far past their own paint
 * as the lines do, so that an arm takes all of its outline off the body behind. */
#include <string.h>

#include "build/recognise/pasting.h"

enum {
    FAINTEST_CLAIM = 32, /* alpha */
    NOBODY = 0           /* else an owner is its piece's index and 1 */
};

static const double WIDEST_LINE = 0.02; /* as a share of the page's longer side */

/* As shares of the paint. */
static const double LEAST_ON_PIECES = 0.6;
static const double LEAST_GAIN = 0.4; /* at the rate of a step, over the widest line */

typedef struct sharer {
    const sn_artwork *artwork;
    sn_cel paint;
    int width, height;
    uint16_t *owners; /* for each pixel of `paint` */
} sharer;

static void claim(const sharer *self, const sn_cel *cel, int owner)
{
    const sn_area page = self->paint.area;
    const sn_area both = sn_area_overlap(page, cel->area);
    for (int y = both.top; y < both.bottom; y++) {
        uint16_t *row = self->owners + (size_t)(y - page.top) * (size_t)self->width;
        for (int x = both.left; x < both.right; x++) {
            if (sn_cel_pixel(cel, x, y)[3] >= FAINTEST_CLAIM) {
                row[x - page.left] = (uint16_t)owner;
            }
        }
    }
}

/* One pixel further, along rows or columns. The higher owner is the one in front. */
static void spread(const sharer *self, const uint16_t *before, bool is_across)
{
    const size_t width = (size_t)self->width;
    const size_t size = width * (size_t)self->height;
    const size_t step = is_across ? 1 : width;
    for (size_t i = 0; i + step < size; i++) {
        if (before[i] != before[i + step] && !(is_across && (i + 1) % width == 0)) {
            const size_t lower = before[i] < before[i + step] ? i : i + step;
            const uint16_t higher = before[2 * i + step - lower];
            self->owners[lower] = higher > self->owners[lower] ? higher : self->owners[lower];
        }
    }
}

static double owned_share(const sharer *self)
{
    double all = 0;
    double owned = 0;
    for (size_t i = 0; i < sn_area_size(self->paint.area); i++) {
        all += self->paint.rgba[4 * i + 3];
        owned += self->owners[i] != NOBODY ? self->paint.rgba[4 * i + 3] : 0;
    }
    return owned / sn_max(all, 1);
}

/* For as long as that takes in much more of the paint. Returns the share that is owned. */
static double reach_out(sn_context *cx, const sharer *self)
{
    const size_t size = sn_area_size(self->paint.area);
    const sn_vec2 page = self->artwork->rig->canvas.max;
    const double furthest = sn_max(1, WIDEST_LINE * sn_max(page.x, page.y));
    uint16_t *before = SN_NEW(cx, uint16_t, size);
    double share = owned_share(self);
    double gain = 1;
    for (int i = 0; before && i < furthest && gain * furthest > LEAST_GAIN; i++) {
        memcpy(before, self->owners, size * sizeof *before);
        spread(self, before, true);
        if (i % 2 == 0) { /* square and diamond steps in turn make a rounder reach */
            memcpy(before, self->owners, size * sizeof *before);
        }
        spread(self, before, false);
        gain = owned_share(self) - share;
        share += gain;
    }
    return share;
}

/* What nobody reached goes to the nearest owner, by a flood from all of them at once. */
static bool flood(sn_context *cx, const sharer *self)
{
    const int size = self->width * self->height;
    int *queue = SN_NEW(cx, int, size);
    int count = 0;
    for (int i = 0; queue && i < size; i++) {
        if (self->owners[i] != NOBODY) {
            queue[count++] = i;
        }
    }
    for (int next = 0; next < count; next++) {
        const int at = queue[next];
        const int x = at % self->width;
        const int beside[] = {x > 0 ? at - 1 : -1, x + 1 < self->width ? at + 1 : -1,
                              at - self->width, at + self->width};
        for (int i = 0; i < SN_COUNT(beside); i++) {
            if (beside[i] >= 0 && beside[i] < size && self->owners[beside[i]] == NOBODY) {
                self->owners[beside[i]] = self->owners[at];
                queue[count++] = beside[i];
            }
        }
    }
    return queue != NULL;
}

static bool is_share_of(const sharer *self, int owner, int x, int y)
{
    const sn_area page = self->paint.area;
    return self->owners[(y - page.top) * self->width + x - page.left] == owner &&
           sn_cel_pixel(&self->paint, x, y)[3] > 0;
}

static const sn_area *find_shares(sn_context *cx, const sharer *self, int piece_count)
{
    const sn_area page = self->paint.area;
    sn_area *areas = SN_NEW(cx, sn_area, piece_count + 1);
    for (int i = 0; areas && i < self->width * self->height; i++) {
        const int x = page.left + i % self->width;
        const int y = page.top + i / self->width;
        if (self->paint.rgba[4 * (size_t)i + 3] > 0) {
            sn_area *area = &areas[self->owners[i]];
            *area = sn_area_union(*area, (sn_area){x, y, x + 1, y + 1});
        }
    }
    return areas;
}

static bool give_share(sn_context *cx, const sharer *self, int owner, sn_area area, sn_part *art)
{
    SN_SCRATCH(scratch, cx);
    sn_cel own = sn_mesh_cel(self->artwork->pasted, art->mesh);
    sn_cel share;
    if (!sn_cel_create(&scratch, area, &share) ||
        !sn_cel_copy(&scratch, &own, sn_area_union(own.area, area), &own)) {
        return false;
    }
    for (int y = area.top; y < area.bottom; y++) {
        for (int x = area.left; x < area.right; x++) {
            if (is_share_of(self, owner, x, y)) {
                memcpy(sn_cel_pixel(&share, x, y), sn_cel_pixel(&self->paint, x, y), 4);
            }
        }
    }
    sn_cel_lay(&own, &share, SN_PLAIN_LAYING);
    art->mesh = sn_paste_mesh(cx, self->artwork, &own);
    return art->mesh != NULL;
}

bool sn_share_out(sn_context *cx, const sn_artwork *artwork, sn_puppet *puppet, int piece)
{
    SN_SCRATCH(scratch, cx);
    sn_art_piece *pieces = puppet->pieces.items;
    const sn_cel paint = sn_mesh_cel(artwork->pasted, pieces[piece].art.mesh);
    const sn_image image = sn_cel_image(&paint);
    const sharer self = {artwork, paint, image.width, image.height,
                         SN_NEW(&scratch, uint16_t, sn_area_size(paint.area))};
    for (int i = 0; self.owners && i < piece; i++) {
        const sn_role role = pieces[i].role;
        if (!pieces[i].variant && role != SN_ROLE_GROUND && role != SN_ROLE_TEETH &&
            role != SN_ROLE_TONGUE) {
            const sn_cel cel = sn_mesh_cel(artwork->pasted, pieces[i].art.mesh);
            claim(&self, &cel, i + 1);
        }
    }
    if (!self.owners || reach_out(&scratch, &self) < LEAST_ON_PIECES || !flood(&scratch, &self)) {
        return false;
    }
    const sn_area *shares = find_shares(&scratch, &self, piece);
    for (int i = 0; i < piece && !sn_failed(cx); i++) {
        if (!sn_area_is_empty(shares[i + 1])) {
            give_share(cx, &self, i + 1, shares[i + 1], &pieces[i].art);
        }
    }
    return !sn_failed(cx);
}
