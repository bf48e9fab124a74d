#include "formats/character/puppet_file.h"

#include <string.h>

#include "base/builtin.h"
#include "build/puppet/assembly.h"
#include "build/puppet/clearance.h"
#include "build/recognise/recognise.h"
#include "formats/character/map_json.h"
#include "formats/character/standard_json.h"
#include "formats/layered/import.h"
#include "formats/svg/import.h"
#include "sinew/build.h"
#include "sinew/weights.h"

static const char STOCK_SCHEME[] = "stock:";
static const char STOCK_FOLDER[] = "stock/";

typedef struct importer {
    sn_context *cx;
    sn_context *scratch;
    const sn_character_options *options;
    sn_report *report; /* the caller's, or one that is thrown away */
    sn_readings readings;
    sn_rig *rig;
} importer;

/* Without --check a failed check is only advice. */
static void warn_of_faults(const importer *self)
{
    sn_report *faults = sn_report_create(self->scratch);
    if (faults) {
        sn_reading_check(self->readings.items[0], faults);
    }
    for (int i = 0; faults && i < faults->gate_count; i++) {
        const sn_gate *gate = &faults->gates[i];
        if (!gate->passed) {
            sn_warn(self->cx, self->rig->file, gate->part, "%s: %s; %s", gate->name, gate->detail,
                    gate->fix);
        }
    }
}

static bool check(const importer *self)
{
    for (int i = 0; i < self->readings.count; i++) {
        sn_reading_check(self->readings.items[i], self->report);
    }
    return sn_readings_picture(self->cx, &self->readings, self->options->check);
}

static bool assemble(const importer *self)
{
    const sn_reading *reading = self->readings.items[0];
    sn_figure *figures = self->report->measured;
    sn_puppet puppet;
    const sn_standard *standard = sn_standard_load(self->cx);
    if (!standard || !sn_reading_puppet(self->cx, reading, &puppet) ||
        !sn_puppet_clear_arms(self->cx, self->rig, &puppet)) {
        return false;
    }
    sn_reading_describe(reading, figures);
    self->rig->canvas = sn_reading_canvas(reading);
    return sn_puppet_assemble(self->cx, &puppet, standard, self->rig,
                              sn_figure_list(figures, "notes"));
}

/* What would refuse a view's rig refuses the check of its sheet too. */
static bool try_assembling(const importer *self, const sn_reading *reading)
{
    SN_SCRATCH(scratch, self->cx);
    sn_rig rig = *self->rig;
    sn_puppet puppet;
    const sn_standard *standard = sn_standard_load(&scratch);
    const sn_report *unread = sn_report_create(&scratch);
    rig.canvas = sn_reading_canvas(reading);
    return standard && unread && sn_reading_puppet(&scratch, reading, &puppet) &&
           sn_puppet_assemble(&scratch, &puppet, standard, &rig,
                              sn_figure_list(unread->measured, "notes"));
}

static bool require_figures(const importer *self)
{
    for (int i = 0; i < self->readings.count; i++) {
        const sn_reading *reading = self->readings.items[i];
        if (sn_reading_has_figure(reading)) {
            continue;
        }
        if (self->options->starter_map) {
            sn_starter_map_write(self->options->starter_map, reading);
        }
        return sn_reading_refuse(reading);
    }
    return true;
}

static bool finish(const importer *self, bool is_stock)
{
    if (self->options->only_starter_map) {
        return sn_starter_map_write(self->options->starter_map, self->readings.items[0]);
    }
    if (!require_figures(self) || (self->options->check && !check(self))) {
        return false;
    }
    if (self->readings.count > 1) {
        sn_figure *views = sn_figure_list(self->report->measured, "views");
        for (int i = 0; i < self->readings.count && try_assembling(self, self->readings.items[i]);
             i++) {
            sn_reading_describe(self->readings.items[i], sn_figure_group(views, NULL));
        }
        return !sn_failed(self->cx);
    }
    if (!self->options->check && !is_stock) {
        warn_of_faults(self);
    }
    return assemble(self);
}

bool sn_character_import(sn_context *cx, const char *path, sn_bytes bytes,
                         sn_import_options options, sn_rig *rig)
{
    SN_SCRATCH(scratch, cx);
    const sn_character_options *chosen = options.character;
    importer self = {cx, &scratch, chosen, .rig = rig};
    self.report = chosen->report ? chosen->report : sn_report_create(&scratch);
    sn_recognise_options how = {
        .vocabulary = sn_vocabulary_load(&scratch),
        .view = chosen->view ? sn_word_index(SN_VIEW_WORDS, chosen->view) : -1,
        .takes_all_views = chosen->check && !chosen->only_starter_map,
        .is_stock = sn_is_stock_path(path),
    };
    if (chosen->view && how.view < 0) {
        return sn_fail(cx, rig->file, NULL,
                       "\"%.80s\" is not a view; choose front, threeQuarter or side", chosen->view);
    }
    sn_artwork artwork;
    const bool is_layered = sn_is_layered(path, bytes);
    if (sn_failed(cx) ||
        !(is_layered
              ? sn_layered_read_art(cx, &scratch, path, bytes, options, rig, &artwork)
              : sn_svg_read_layers(cx, path, bytes, how.vocabulary, options, rig, &artwork)) ||
        !sn_rig_decode_pictures(cx, rig)) {
        return false;
    }
    how.map = chosen->map ? sn_map_read(cx, chosen->map, how.vocabulary, &rig->sources) : NULL;
    return !sn_failed(cx) && sn_recognise(&scratch, &artwork, &how, &self.readings) &&
           finish(&self, how.is_stock) && (!is_layered || sn_layered_keep_pictures(cx, rig));
}

bool sn_is_stock_path(const char *path)
{
    return path && strncmp(path, STOCK_SCHEME, strlen(STOCK_SCHEME)) == 0;
}

static bool refuse_stock_name(sn_context *cx, const char *path)
{
    sn_phrase known = {{0}};
    for (const sn_builtin *file = SN_BUILTINS; file->name; file++) {
        if (sn_starts_with_word(file->name, STOCK_FOLDER)) {
            const char *name = file->name + strlen(STOCK_FOLDER);
            known = sn_phrase_of("%s%s%s%.*s", known.text, known.text[0] ? ", " : "", STOCK_SCHEME,
                                 (int)strcspn(name, "."), name);
        }
    }
    return sn_fail(cx, path, NULL, "there is no such stock rig; choose one of %s", known.text);
}

bool sn_stock_import(sn_context *cx, const char *path, sn_import_options options, sn_rig *rig)
{
    const sn_phrase name = sn_phrase_of("%s%s.svg", STOCK_FOLDER, path + strlen(STOCK_SCHEME));
    const sn_bytes bytes = sn_builtin_bytes(name.text);
    const sn_character_options plain = {0};
    sn_solve_options solving = sn_solve_defaults();
    solving.correct = true;
    if (!bytes.data) {
        return refuse_stock_name(cx, path);
    }
    options.character = options.character ? options.character : &plain;
    if (options.as_static || options.character->view || options.character->map) {
        return sn_fail(cx, path, NULL,
                       "a stock rig is made already; leave out --static, --view and --map");
    }
    return sn_character_import(cx, path, bytes, options, rig) &&
           (rig->part_count == 0 || (sn_rig_build(cx, rig) && sn_weights_solve(cx, rig, &solving)));
}
