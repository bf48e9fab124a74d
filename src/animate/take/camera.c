#include "animate/take/camera.h"

#include "geometry/turns.h"

static const double NEAREST_DEPTH = 1e-6;

enum {
    UNDISTORTION_STEPS = 20
};

static sn_vec2 to_image_plane(const sn_take_camera *camera, sn_vec2 pixel)
{
    const double y = (pixel.y - camera->centre.y) / camera->focal.y;
    return (sn_vec2){(pixel.x - camera->centre.x - camera->skew * y) / camera->focal.x, y};
}

static sn_vec2 to_pixel(const sn_take_camera *camera, sn_vec2 place)
{
    return (sn_vec2){camera->centre.x + camera->focal.x * place.x + camera->skew * place.y,
                     camera->centre.y + camera->focal.y * place.y};
}

static sn_vec2 undo_lens(const double *k, sn_vec2 seen)
{
    sn_vec2 p = seen;
    for (int step = 0; step < UNDISTORTION_STEPS; step++) {
        const double r2 = sn_dot(p, p);
        const double radial = (1 + r2 * (k[0] + r2 * (k[1] + r2 * k[4]))) /
                              (1 + r2 * (k[5] + r2 * (k[6] + r2 * k[7])));
        const sn_vec2 tangential = {2 * k[2] * p.x * p.y + k[3] * (r2 + 2 * p.x * p.x),
                                    2 * k[3] * p.x * p.y + k[2] * (r2 + 2 * p.y * p.y)};
        p = sn_scale(sn_sub(seen, tangential), 1 / radial);
    }
    return p;
}

static sn_vec2 undo_fisheye(const double *k, sn_vec2 seen)
{
    const double radius = sn_length(seen);
    double angle = radius;
    for (int step = 0; step < UNDISTORTION_STEPS; step++) {
        const double a2 = angle * angle;
        angle = radius / (1 + a2 * (k[0] + a2 * (k[1] + a2 * (k[2] + a2 * k[3]))));
    }
    return radius > 0 ? sn_scale(seen, tan(angle) / radius) : seen;
}

sn_vec2 sn_camera_undistort(const sn_take_camera *camera, sn_vec2 pixel)
{
    const sn_vec2 seen = to_image_plane(camera, pixel);
    const double *terms = camera->distortions;
    return to_pixel(camera, camera->fisheye ? undo_fisheye(terms, seen) : undo_lens(terms, seen));
}

sn_vec2 sn_camera_project(const sn_take_camera *camera, sn_vec3 point)
{
    const sn_vec3 local = sn_add3(sn_quat_apply(camera->rotation, point), camera->translation);
    const double depth = camera->orthographic ? 1 : sn_max(local.z, NEAREST_DEPTH);
    return to_pixel(camera, (sn_vec2){local.x / depth, local.y / depth});
}

sn_sightline sn_camera_sightline(const sn_take_camera *camera, sn_vec2 pixel)
{
    const sn_vec2 place = to_image_plane(camera, pixel);
    sn_vec3 normals[2] = {{1, 0, 0}, {0, 1, 0}};
    sn_vec3 through = {place.x, place.y, 1};
    if (!camera->orthographic) {
        normals[0] = sn_normalize3((sn_vec3){1, 0, -place.x});
        normals[1] = sn_normalize3(sn_cross3(through, normals[0]));
    }
    through = sn_sub3(through, camera->translation);
    sn_sightline line;
    for (int plane = 0; plane < 2; plane++) {
        line.normals[plane] = sn_quat_apply(sn_quat_invert(camera->rotation), normals[plane]);
        line.offsets[plane] = sn_dot3(normals[plane], through);
    }
    return line;
}

sn_take_camera sn_camera_orthographic(sn_vec3 right)
{
    const sn_vec3 down = {0, 0, -1};
    const sn_quat to_world = sn_quat_from_axes(down, sn_cross3(right, down));
    return (sn_take_camera){
        .focal = {1, 1}, .orthographic = true, .rotation = sn_quat_invert(to_world)};
}

void sn_camera_follow(sn_take_camera *camera, sn_quat turn, double scale, sn_vec3 shift)
{
    camera->rotation = sn_quat_compose(camera->rotation, sn_quat_invert(turn));
    camera->translation =
        sn_sub3(sn_scale3(camera->translation, scale), sn_quat_apply(camera->rotation, shift));
    if (camera->orthographic) {
        camera->focal = sn_scale(camera->focal, 1 / scale);
    }
}

static sn_vec3 in_world(const sn_take_camera *camera, sn_vec3 direction)
{
    return sn_quat_apply(sn_quat_invert(camera->rotation), direction);
}

sn_baseline sn_baseline_between(const sn_take_camera *first, const sn_take_camera *second)
{
    const sn_vec3 line = sn_normalize3(
        sn_sub3(in_world(first, first->translation), in_world(second, second->translation)));
    const sn_vec3 gaze = sn_add3(in_world(first, sn_axis3(2)), in_world(second, sn_axis3(2)));
    sn_vec3 ahead = sn_normalize3(sn_reject3(gaze, line));
    if (!(sn_length3(ahead) > 0)) {
        ahead = sn_normalize3(sn_reject3(in_world(first, sn_axis3(1)), line));
    }
    return (sn_baseline){{first, second}, ahead, sn_cross3(line, ahead)};
}

double sn_baseline_level(const sn_baseline *baseline, int end, sn_vec2 pixel)
{
    const sn_take_camera *camera = baseline->cameras[end];
    const sn_vec2 place = to_image_plane(camera, pixel);
    const double focal = baseline->cameras[0]->focal.y;
    if (camera->orthographic) {
        return focal * (camera->translation.y - place.y);
    }
    const sn_vec3 ray = in_world(camera, (sn_vec3){place.x, place.y, 1});
    return focal * atan2(sn_dot3(ray, baseline->above), sn_dot3(ray, baseline->ahead));
}
