/* A limb's cross-section is drawn on from its cut to its joint, and there swept round like the end
 * of a pen's stroke. So the limb's own outline and colour close the joint at any angle. */
#include "build/figure/parting.h"

enum {
    SAMPLES = 6 /* along the limb, for each colour of the cross-section */
};

/* Pixels by which it goes on past the cut. */
static const double LAP = 2;

typedef struct sweep {
    const sn_parting *parting;
    const sn_sleeve *sleeve;
    const sn_station *cut;
    sn_vec2 way; /* from the joint to the cut */
    double run;  /* their distance */
} sweep;

/* At a share of the way from the bone to the edge. A buried side borrows the other's outline. */
static sn_color section_color(const sweep *self, int side, double share)
{
    const sn_sleeve *sleeve = self->sleeve;
    const double span = sn_max(0.3 * sleeve->radius / sleeve->stride, 2);
    sn_color mean = {0};
    for (int i = 0; i < SAMPLES; i++) {
        const double index = sleeve->start + span * (i + 1) / SAMPLES;
        const sn_station *station =
            &sleeve->stations.items[(int)sn_min(index, sleeve->stations.count - 1)];
        const int shown = station->is_free[side] || !station->is_free[!side] ? side : !side;
        const double distance = sn_min(share * station->widths[shown], station->widths[shown] - 1);
        const sn_color color = sn_image_color(self->parting->shape->picture,
                                              sn_station_aside(station, shown, distance));
        mean = sn_color_between(mean, color, 1.0 / (i + 1));
    }
    return mean;
}

static sn_color socket_color(const sweep *self, sn_vec2 point)
{
    const sn_vec2 away = sn_sub(point, self->cut->point);
    const double along = sn_dot(away, self->way);
    const double across = sn_cross(self->way, away);
    const double distance = sn_length((sn_vec2){sn_min(along + self->run, 0), across});
    const double turn = distance > 0 ? (1 + across / distance) / 2 : 0.5; /* from side 0 to 1 */
    const double width = sn_mix(self->cut->widths[0], self->cut->widths[1], turn);
    if (along > LAP || distance > width + 0.5) {
        return (sn_color){0};
    }
    sn_color color = sn_color_between(section_color(self, 0, distance / width),
                                      section_color(self, 1, distance / width), turn);
    color.alpha *= sn_clamp(width + 0.5 - distance, 0, 1);
    return color;
}

void sn_parting_paint_socket(const sn_parting *parting, const sn_sleeve *sleeve,
                             const sn_image *image)
{
    const sn_station *cut = &sleeve->stations.items[sleeve->start];
    const sn_vec2 onward = sleeve->start > 0 ? cut->point : sleeve->joints[1];
    const sweep self = {parting, sleeve, cut, sn_normalize(sn_sub(onward, sleeve->joints[0])),
                        sn_distance(cut->point, sleeve->joints[0])};
    const sn_box box = sn_box_grow(sn_box_of((sn_vec2[]){cut->point, sleeve->joints[0]}, 2),
                                   sn_max(cut->widths[0], cut->widths[1]) + LAP + 1);
    for (int y = (int)sn_max(box.min.y, 0); y < sn_min(box.max.y, image->height); y++) {
        for (int x = (int)sn_max(box.min.x, 0); x < sn_min(box.max.x, image->width); x++) {
            const sn_vec2 point = {x + 0.5, y + 0.5};
            sn_color behind = socket_color(&self, point);
            sn_color over = sn_image_color(image, point);
            /* It shows nowhere in the drawn pose. */
            behind.alpha *= sn_image_color(parting->shape->picture, point).alpha;
            const double cover = over.alpha;
            over.alpha = 1;
            sn_image_put(image, x, y, sn_color_between(behind, over, cover));
        }
    }
}
