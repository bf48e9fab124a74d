/* How far the fitted body lies from the keypoints, in the pictures. */
#include "animate/take/reprojection.h"

#include "base/text.h"
#include "measure/capture/series.h"

static const double LIMIT_PER_ROW = 8.0 / 768;

/* The median over keypoints; NaN if the view has none in this frame. */
static double error_in(const sn_film *film, int frame, const sn_doll *doll, const sn_stance *stance)
{
    double errors[SN_KEY_COUNT];
    int count = 0;
    for (int key = 0; key < SN_KEY_COUNT; key++) {
        const sn_sighting sighting = film->frames[frame].keys[key];
        if (sn_seen(sighting) && doll->markers[key].joint >= 0) {
            const sn_vec3 point = sn_stance_marker(stance, &doll->markers[key]);
            errors[count++] = sn_distance(sn_camera_project(&film->camera, point), sighting.at);
        }
    }
    return sn_series_quantile(errors, count, 0.5);
}

/* Returns the view with the largest errors. */
static int describe_views(const sn_take *take, const sn_number_list *errors, sn_figure *list)
{
    int worst = 0;
    double largest = 0;
    for (int view = 0; view < take->view_count; view++) {
        const sn_film *film = &take->views[view];
        const double error = sn_series_quantile(errors[view].items, errors[view].count, 0.95);
        sn_figure *figures = sn_figure_group(list, NULL);
        sn_figure_text(figures, "file", film->name);
        sn_figure_text(figures, "camera", film->camera.name ? film->camera.name : "");
        sn_figure_number(figures, "height_px", film->camera.size.y);
        sn_figure_number(figures, "frames_seen", errors[view].count);
        sn_figure_number(figures, "frames_swapped", film->swapped);
        sn_figure_number(figures, "reprojection_p95_px", error);
        if (error > largest) {
            largest = error;
            worst = view;
        }
    }
    return worst;
}

bool sn_take_judge_reprojection(sn_context *cx, const sn_take *take, const sn_doll *doll,
                                const sn_poses *poses, sn_report *report)
{
    SN_SCRATCH(scratch, cx);
    sn_number_list by_view[SN_MAX_VIEWS] = {{0}};
    sn_number_list means = {0};
    sn_stance stance;
    int worst_frame = SN_NO_FRAME;
    double largest = -1;
    sn_stance_make(&scratch, doll, &stance);
    for (int frame = 0; frame < take->frame_count && !sn_failed(cx); frame++) {
        double sum = 0;
        int count = 0;
        sn_stance_take(&stance, doll, poses, frame);
        for (int view = 0; view < take->view_count; view++) {
            const double error = error_in(&take->views[view], frame, doll, &stance);
            if (!isnan(error) && SN_PUSH(&scratch, &by_view[view], error)) {
                sum += error;
                count++;
            }
        }
        if (count > 0 && SN_PUSH(&scratch, &means, sum / count) && sum / count > largest) {
            largest = sum / count;
            worst_frame = frame;
        }
    }
    double rows = 0;
    for (int view = 0; view < take->view_count; view++) {
        rows += take->views[view].camera.size.y / take->view_count;
    }
    const int worst = describe_views(take, by_view, sn_figure_list(report->measured, "views"));
    const sn_phrase detail = sn_phrase_of("most in %s", take->views[worst].name);
    sn_gate gate =
        sn_gate_at_most("two_view_reprojection_p95_px",
                        sn_series_quantile(means.items, means.count, 0.95), LIMIT_PER_ROW * rows);
    gate.frame = worst_frame;
    gate.detail = detail.text;
    gate.fix = take->is_pair ? "no one body fits both views; film them at right angles and from "
                               "afar, or calibrate them and give --cameras"
                             : "no one body fits all views; check their calibration and timing, "
                               "and which camera is which (--use)";
    sn_report_add(report, &gate);
    return !sn_failed(cx);
}
