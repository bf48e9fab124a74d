# shellcheck shell=bash
# Sourced by the checks, from the top of the checkout: the figures that runtimes are given to play.

project=$PWD
export runtimes=$project/tests/runtimes
PATH=$project/build/bin:$PATH

install_from_npm() {
    npm install --silent --no-audit --no-fund --ignore-scripts --no-package-lock --prefix "$1" >&2
}

enter_scratch_folder() {
    scratch=$(mktemp -d)
    trap 'rm -rf "$scratch"' EXIT
    cd "$scratch" || return
}

# trace_figure CHECK NAME RIG [MOTION...] calls CHECK NAME RIG [MOTION...] with NAME.trace.json made.
trace_figure() {
    rig-export "${@:3}" --layer -o "$2.meshed.json"
    pose-trace "$2.meshed.json" "${@:4}" -o "$2.trace.json"
    "$@"
}

# each_figure CHECK
each_figure() {
    local fixtures=$project/tests/fixtures/export skin=$project/../shared/data/skin

    # Stretch, shear, a mirror, a hole, islands, a swap and a change of order.
    cp "$fixtures/odd.rig.json" "$project/examples/fox/"{eyes,scarf}.png .
    rig-build odd.rig.json | weights-solve -o odd.json
    trace_figure "$1" odd odd.json "$fixtures/odd.motion.json"

    rig-build "$project/examples/fox/rig.json" | weights-solve --correct -o fox.json
    trace_figure "$1" fox fox.json "$project/examples/fox/dance.json"

    rig-build stock:humanoid -o hero.json
    walk-bake hero.json --steps 4 -o walk.json
    rig-act hero.json wave -o wave.json
    trace_figure "$1" hero hero.json walk.json wave.json "$fixtures/talk.motion.json"

    if [[ -d $skin ]]; then
        rig-build "$skin/pelican/rig.json" | weights-solve -o pelican.json
        trace_figure "$1" pelican pelican.json "$skin/pelican/motion.json"
        rig-build "$skin/limb/width-8.json" | weights-solve --correct -o limb.json
        trace_figure "$1" limb limb.json "$skin/limb/bend.json"
    else
        echo "SKIPPED the pelican and the limb, as ../shared is absent" >&2
    fi
}
