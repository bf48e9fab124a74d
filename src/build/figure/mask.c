/* Masks that the user gives. */
#include "build/figure/matte.h"

static double mask_value(const sn_image *mask, bool by_alpha, int x, int y)
{
    const sn_vec2 place = {sn_clamp(x, 0, mask->width - 1), sn_clamp(y, 0, mask->height - 1)};
    const sn_color color = sn_image_color(mask, place);
    return by_alpha ? color.alpha : sn_color_brightness(color);
}

static bool is_white_all_round(const sn_image *mask)
{
    double sum = 0;
    for (int x = 0; x < mask->width; x++) {
        sum += mask_value(mask, false, x, 0) + mask_value(mask, false, x, mask->height);
    }
    for (int y = 0; y < mask->height; y++) {
        sum += mask_value(mask, false, 0, y) + mask_value(mask, false, mask->width, y);
    }
    bool has_black = false;
    for (int i = 0; i < mask->width * mask->height && !has_black; i++) {
        has_black = mask_value(mask, false, i % mask->width, i / mask->width) < 0.5;
    }
    return has_black && sum > 0.8 * 2 * (mask->width + mask->height);
}

void sn_cut_by_mask(const sn_image *picture, const sn_image *mask)
{
    static const double KERNEL[] = {0.2, 0.6, 0.2}; /* takes the stairs off a hard edge */
    const double noise = 0.12;                      /* that a lossy file leaves in flat areas */
    const bool by_alpha = sn_is_cut_out(mask);
    const bool is_inverted = !by_alpha && is_white_all_round(mask);
    for (int y = 0; y < picture->height; y++) {
        for (int x = 0; x < picture->width; x++) {
            double value = 0;
            for (int i = 0; i < 9; i++) {
                value += KERNEL[i % 3] * KERNEL[i / 3] *
                         mask_value(mask, by_alpha, x + i % 3 - 1, y + i / 3 - 1);
            }
            sn_color color = sn_image_color(picture, (sn_vec2){x, y});
            value = is_inverted ? 1 - value : value;
            color.alpha *= sn_clamp((value - noise) / (1 - 2 * noise), 0, 1);
            sn_image_put(picture, x, y, color);
        }
    }
}
