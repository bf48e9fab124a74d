/* Scenes of a small figure, typed as JSON with ' for ". */
#ifndef TESTS_CLI_SCENES_H
#define TESTS_CLI_SCENES_H

#include "support/support.h"

/* Its right grip hangs near (19.5, -31), and reaches 45 from the shoulder at (0, -70). */
#define PORTER(name) "'name':'" name "','rig':'porter.json','anchor':'origin'"
#define BALL "'rig':'ball.svg'"
#define RAMP(t0, v0, t1, v1)                                                                       \
    "{'keys':[{'t':" #t0 ",'v':" v0 ",'curve':'smooth'},{'t':" #t1 ",'v':" v1 "}]}"
#define TAKES(from, to)                                                                            \
    "'heldBy':{'keys':[{'t':0,'v':0,'curve':'step'},{'t':" #from                                   \
    ",'v':1,'curve':'step'},{'t':" #to ",'v':0}]}"

static inline void write_scene(const char *path, const char *members)
{
    assert_exit(0, "cp $FIXTURES/porter.rig.json porter.json");
    write_json("ball.svg", "<svg xmlns='http://www.w3.org/2000/svg' viewBox='-10 -10 20 20'>"
                           "<rect x='-10' y='-10' width='20' height='20' fill='#00ff00'/></svg>");
    write_json(path, sn_format(cx,
                               "{'schema':'sinew.scene/1','canvas':[-100,-150,100,50],"
                               "'sampleRate':20,%s}",
                               members));
}

#endif
