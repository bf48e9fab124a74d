#include "support/jobs.h"

#include "support/filming.h"
#include "support/painter.h"

#define RENDER "render-skin ../in/trace.json --width 48"
#define EXPORT "rig-export ../in/sampler.json ../in/sampler.motion.json --fps 4 --density 1"

const job JOBS[] = {
    {"rig-build ../in/everything.rig.json", "rig.json", "json"},
    {"rig-build ../in/stick-figure.svg --check check.png", "rig.json"},
    {"weights-solve ../in/meshed.json", "rig.json", "json"},
    {"weights-lint ../in/sampler.json --sheet sheet.png", "lint.json", "json"},
    {"walk-bake ../in/puppet.json --scroll scroll.json", "walk.json", "json"},
    {"walk-bake ../in/walk.bvh", "walk.bvh", "bvh"},
    {"rig-act ../in/puppet.json wave", "wave.json", "json"},
    {"lipsync ../in/words.srt --no-espeak", "talk.json", "tsv"},
    {"pose-trace ../in/sampler.json ../in/sampler.motion.json", "trace.json", "json"},
    {"motion-metrics ../in/trace.json", "metrics.json", "json"},
    {"motion-retarget ../in/walk.bvh ../in/puppet.json", "motion.json", "json"},
    {"path-morph ../in/square.svg ../in/disc.svg", "morph.json", "paths"},
    {"take-solve ../in/front.json ../in/side.json --readings seen.json", "take.bvh", "bvh"},
    {EXPORT, "rig.glb", "glb"},
    {EXPORT " -f spine", "spine.json"},
    {EXPORT " -f rigc", "folder"},
    {"rig-export ../in/morph.json -f lottie", "lottie.json", "lottie"},
    {RENDER " --frame 1 --sheet sheet.png", "still.png", "png"},
    {RENDER, "%02d.png"},
    {RENDER, "%02d.svg"},
    {RENDER, "all.sprites.json"},
    {RENDER, "clip.gif", "gif"},
    {RENDER " --audio ../in/line.wav", "clip.mp4", "mp4"},

    {"rig-build ../in/illustrator.svg --static", "rig.json", .is_new_reader = true},
    {"rig-build ../in/gimp.psd --static", "rig.json", .is_new_reader = true},
    {"rig-build ../in/art.ora --static", "rig.json", .is_new_reader = true},
    {"rig-build ../in/figure.png", "rig.json", .is_new_reader = true},
    {"rig-build ../in/illustrator.svg", "rig.json", .is_new_reader = true},
    {"weights-solve ../in/meshed.json --correct", "rig.json", .is_new_reader = true},
    {"lipsync ../in/line.wav -d ../in/line.txt", "talk.json", .is_new_reader = true},
    {"pose-trace ../in/everything.rig.json -f ogs", "trace.json", .is_new_reader = true},
    {"pose-trace ../in/scene.json", "trace.json", .is_new_reader = true},
    {"motion-metrics ../in/walk.bvh", "metrics.json", .is_new_reader = true},
    {"rig-export ../in/walk.bvh", "clip.glb", .is_new_reader = true},
};
const int JOB_COUNT = SN_COUNT(JOBS);

static void write_captures(void)
{
    walker how = walker_defaults();
    how.rate = 15;
    how.seconds = 2;
    walker_write("in/walk.bvh", how);
    const sn_performer *performer = walker_performer(how);
    const sn_footage front = film(performer, front_camera(), 0, 0);
    const sn_footage side = film(performer, side_camera(), 0, 0);
    write_footage("in/front.json", &front);
    write_footage("in/side.json", &side);
}

static void write_art(void)
{
    write_text("in/square.svg", "<svg viewBox='0 0 9 9'><path d='M1 1H8V8H1Z'/></svg>");
    write_text("in/disc.svg", "<svg viewBox='0 0 9 9'><circle cx='4' cy='4' r='3'/></svg>");
    const coat paint = {.name = "paint", .cel = swatch(1, 1, 8, 4, 0xFF0000FFU)};
    write_bytes("in/art.ora", openraster_of(16, 8, &paint, 1));
}

void make_job_inputs(void)
{
    assert_exit(0, "mkdir in; cp \"$FIXTURES\"/{*.json,*.png,odd-figures/stick-figure.svg,"
                   "characters/illustrator.svg,layered/gimp.psd} in");
    write_captures();
    write_art();
    write_text("in/words.srt", "1\n00:00:00,100 --> 00:00:00,900\nMy puppy.\n");
    write_json("in/scene.json", "{'schema':'sinew.scene/1','duration':0.1,'layers':[{'name':'a',"
                                "'rig':'everything.rig.json'},{'name':'b','rig':'disc.svg'}]}");
    assert_exit(0, "cd in; echo Oh > line.txt; espeak-ng -f line.txt -w line.wav &&"
                   " rsvg-convert -h 300 stick-figure.svg -o figure.png &&"
                   " rig-build stick-figure.svg --view side | weights-solve -o puppet.json &&"
                   " rig-build sampler.rig.json -o meshed.json &&"
                   " path-morph square.svg disc.svg --frames 3 -o morph.json &&"
                   " rig-build sampler.rig.json | weights-solve -o sampler.json &&"
                   " pose-trace sampler.json sampler.motion.json --frames 0:3 -o trace.json");
}
