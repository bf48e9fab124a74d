#include "support/repertoire.h"

#include "support/support.h"

void assert_walks_and_acts(const char *source)
{
    assert_exit(0, "rig-build %s | weights-solve -o rig.json", source);
    assert_exit(0,
                "walk-bake rig.json --steps 6 | pose-trace rig.json - | motion-metrics -o r.json");
    assert_exit(0, "jq -e '.gates[] | select(.name == \"foot_slide\") | .value < 1e-5' r.json");
    write_text("script.txt", "wave\npoint\nshrug\nthink\njump\nidle\n");
    const shell_result acted =
        assert_exit(0, "rig-act rig.json script.txt | pose-trace rig.json - | motion-metrics");
    assert_string_equal(acted.err, "");
}
