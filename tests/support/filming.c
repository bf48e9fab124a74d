#include "support/filming.h"

#include "animate/take/camera.h"
#include "geometry/turns.h"

static const int JOINTS[][2] = {
    {SN_KEY_SHOULDER, SN_HUMAN_UPPER_ARM}, {SN_KEY_ELBOW, SN_HUMAN_LOWER_ARM},
    {SN_KEY_WRIST, SN_HUMAN_HAND},         {SN_KEY_HIP, SN_HUMAN_UPPER_LEG},
    {SN_KEY_KNEE, SN_HUMAN_LOWER_LEG},     {SN_KEY_ANKLE, SN_HUMAN_FOOT},
    {SN_KEY_BIG_TOE, SN_HUMAN_TOES},
};

enum {
    LIMB_JOINTS = 12
};

static sn_take_camera orthographic(sn_vec3 right)
{
    sn_take_camera camera = sn_camera_orthographic(right);
    camera.focal = (sn_vec2){250, 250};
    camera.centre = (sn_vec2){344, 688};
    return camera;
}

sn_take_camera front_camera(void)
{
    return orthographic(sn_axis3(1));
}

sn_take_camera side_camera(void)
{
    return orthographic(sn_axis3(0));
}

sn_take_camera camera_at(double bearing)
{
    const sn_vec3 back = sn_quat_apply(sn_quat_yaw(bearing), (sn_vec3){5, 0, 1});
    const sn_vec3 ahead = sn_normalize3(sn_scale3(back, -1));
    const sn_quat rotation =
        sn_quat_invert(sn_quat_from_axes(sn_reject3((sn_vec3){0, 0, -1}, ahead), ahead));
    return (sn_take_camera){
        .size = {1920, 1080},
        .focal = {1400, 1400},
        .centre = {960, 540},
        .rotation = rotation,
        .translation = sn_scale3(sn_quat_apply(rotation, sn_add3(back, (sn_vec3){1.5, 0, 1})), -1),
    };
}

static double random_normal(void)
{
    return sqrt(-2 * log(random_between(1e-12, 1))) * cos(random_between(0, 2 * SN_PI));
}

static sn_vec2 distort(const sn_take_camera *camera, sn_vec2 pixel)
{
    const double *k = camera->distortions;
    const sn_vec2 p = sn_scale(sn_sub(pixel, camera->centre), 1 / camera->focal.x);
    const double r2 = sn_dot(p, p);
    const double angle = atan(sqrt(r2));
    const sn_vec2 bent = camera->fisheye
                             ? sn_scale(p, angle * (1 + k[0] * angle * angle) / sqrt(r2))
                             : sn_add(sn_scale(p, 1 + k[0] * r2 + k[1] * r2 * r2),
                                      (sn_vec2){2 * k[2] * p.x * p.y, k[2] * (r2 + 2 * p.y * p.y)});
    return sn_add(camera->centre, sn_scale(bent, camera->focal.x));
}

static void place_keys(const sn_performer *performer, int frame, sn_vec3 points[SN_KEY_COUNT])
{
    const sn_vec3 head = sn_performer_point(performer, frame, SN_HUMAN_HEAD);
    const sn_quat heading = sn_quat_yaw(sn_performer_heading(performer, frame));
    for (int key = 0; key < SN_KEY_COUNT; key++) {
        points[key].x = NAN;
    }
    for (int i = 0; i < 2 * SN_COUNT(JOINTS); i++) {
        const int bone = sn_human_sided(JOINTS[i / 2][1], i % 2);
        if (performer->humanoid.joints[bone] >= 0) {
            points[sn_key_sided(JOINTS[i / 2][0], i % 2)] =
                sn_performer_point(performer, frame, bone);
        }
    }
    points[SN_KEY_NOSE] = sn_add3(head, sn_quat_apply(heading, (sn_vec3){0.11, 0, 0.035}));
    for (int side = 0; side < 2; side++) {
        const sn_vec3 ear = {0, side == SN_BODY_LEFT ? 0.075 : -0.075, 0.05};
        points[sn_key_sided(SN_KEY_EAR, side)] = sn_add3(head, sn_quat_apply(heading, ear));
    }
}

sn_footage film(const sn_performer *performer, sn_take_camera camera, double noise, double dropouts)
{
    const int count = performer->paths.frame_count;
    sn_person *people = SN_NEW(cx, sn_person, count);
    for (int frame = 0; frame < count; frame++) {
        sn_vec3 points[SN_KEY_COUNT];
        place_keys(performer, frame, points);
        people[frame].frame = frame;
        for (int key = 0; key < SN_KEY_COUNT; key++) {
            if (!isnan(points[key].x) && random_between(0, 1) >= dropouts) {
                const sn_vec2 pixel = distort(&camera, sn_camera_project(&camera, points[key]));
                people[frame].keys[key].at.x = pixel.x + noise * random_normal();
                people[frame].keys[key].at.y = pixel.y + noise * random_normal();
                people[frame].keys[key].confidence = 0.9;
            }
        }
    }
    return (sn_footage){.file = "film",
                        .frame_count = count,
                        .person_count = count,
                        .people = people,
                        .rate = performer->paths.rate};
}

static void write_person(FILE *stream, const sn_person *person)
{
    enum {
        R = SN_KEY_SIDE_COUNT
    };
    static const int BODY_25[] = {
        SN_KEY_NOSE,      SN_KEY_NECK,     SN_KEY_SHOULDER + R, SN_KEY_ELBOW + R,
        SN_KEY_WRIST + R, SN_KEY_SHOULDER, SN_KEY_ELBOW,        SN_KEY_WRIST,
        SN_KEY_PELVIS,    SN_KEY_HIP + R,  SN_KEY_KNEE + R,     SN_KEY_ANKLE + R,
        SN_KEY_HIP,       SN_KEY_KNEE,     SN_KEY_ANKLE,        SN_KEY_EYE + R,
        SN_KEY_EYE,       SN_KEY_EAR + R,  SN_KEY_EAR,          SN_KEY_BIG_TOE,
        SN_KEY_SMALL_TOE, SN_KEY_HEEL,     SN_KEY_BIG_TOE + R,  SN_KEY_SMALL_TOE + R,
        SN_KEY_HEEL + R,
    };
    fputs("{\"pose_keypoints_2d\":[", stream);
    for (int i = 0; i < SN_COUNT(BODY_25); i++) {
        const sn_sighting seen = person->keys[BODY_25[i]];
        fprintf(stream, "%s%.2f,%.2f,%g", i > 0 ? "," : "", seen.at.x, seen.at.y, seen.confidence);
    }
    fputs("]}", stream);
}

void write_footage(const char *path, const sn_footage *footage)
{
    FILE *stream = fopen(path, "w");
    assert_non_null(stream);
    for (int frame = 0, next = 0; frame < footage->frame_count; frame++) {
        fprintf(stream, "%s{\"people\":[", frame > 0 ? ",\n" : "[");
        for (const int first = next;
             next < footage->person_count && footage->people[next].frame == frame; next++) {
            fputs(next > first ? "," : "", stream);
            write_person(stream, &footage->people[next]);
        }
        fputs("]}", stream);
    }
    fputs("]\n", stream);
    assert_int_equal(fclose(stream), 0);
}

static sn_vec3 gap_of(const sn_performer *solved, const sn_performer *truth, sn_quat turn,
                      int index)
{
    const int frame = index / LIMB_JOINTS;
    const int bone = sn_human_sided(JOINTS[index % LIMB_JOINTS / 2][1], index % 2);
    return sn_sub3(sn_quat_apply(turn, sn_performer_point(solved, frame, bone)),
                   sn_performer_point(truth, frame, bone));
}

double limb_error(const sn_performer *solved, const sn_performer *truth, bool turns)
{
    assert_int_equal(solved->paths.frame_count, truth->paths.frame_count);
    const int count = LIMB_JOINTS * truth->paths.frame_count;
    double least = INFINITY;
    for (int quarter = 0; quarter < (turns ? 4 : 1); quarter++) {
        const sn_quat turn = sn_quat_yaw(90 * quarter);
        sn_vec3 mean = {0};
        double error = 0;
        for (int i = 0; i < count; i++) {
            mean = sn_add3(mean, sn_scale3(gap_of(solved, truth, turn, i), 1.0 / count));
        }
        for (int i = 0; i < count; i++) {
            error += sn_distance3(gap_of(solved, truth, turn, i), mean) / count;
        }
        least = sn_min(least, error);
    }
    return least;
}
