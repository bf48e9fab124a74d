# shellcheck shell=bash
# Sourced by the scripts beside it: their arguments, and how a clip is cut into shards.

SHARD_FRAMES=${SHARD_FRAMES:-120}
TRIES=${TRIES:-3}

if (($# < 2)); then
    echo "usage: $0 TRACE FILM.mp4 [OPTION OF render-skin...]" >&2
    exit 1
fi
trace=$1
film=$2
work=$film.shards

# Shards are silent. The sound is made in one piece, since AAC would leave a gap at each seam.
picture_options=()
sound_options=()
words=("${@:3}")
for ((i = 0; i < ${#words[@]}; i++)); do
    case ${words[i]} in
    --audio | --audio-start) sound_options+=("${words[i]}" "${words[++i]}") ;;
    --audio=* | --audio-start=* | --mute) sound_options+=("${words[i]}") ;;
    *) picture_options+=("${words[i]}") ;;
    esac
done

# Reads only as far as the header. A loop's last frame repeats its first, so videos leave it out.
clip=$(jq -n --stream \
    'first(fromstream(1 | truncate_stream(inputs | select(.[0][0] == "clip"))))' "$trace")
frame_count=$(jq '.frameCount - (if .loop then 1 else 0 end)' <<<"$clip")
last_shard=$(((frame_count - 1) / SHARD_FRAMES))

shard_name() {
    printf '%05d.mp4' "$1"
}

# Shards are kept from an earlier run only if that had the same trace and options.
prepare_work() {
    local plan
    plan="$(cksum <"$trace") $SHARD_FRAMES ${picture_options[*]}"
    mkdir -p "$work"
    if [[ ! -f $work/plan || $(<"$work/plan") != "$plan" ]]; then
        rm -f "$work"/*.mp4
        printf '%s\n' "$plan" >"$work/plan"
    fi
}

# render-skin leaves no partial file, so a shard that exists is whole.
render_shard() {
    local first=$(($1 * SHARD_FRAMES)) file
    local end=$((first + SHARD_FRAMES < frame_count ? first + SHARD_FRAMES : frame_count))
    file=$work/$(shard_name "$1")
    if [[ ! -f $file ]]; then
        render-skin "$trace" "${picture_options[@]}" --mute --frames "$first:$((end - 1))" -o "$file"
    fi
}

# The sound is rendered under one tiny picture.
join_shards() {
    render-skin "$trace" "${sound_options[@]}" --width 16 --height 16 --every "$frame_count" \
        -o "$work/sound.mov"
    # An MP4 states its length in milliseconds, and that rounding would add up.
    local microseconds
    microseconds=$(jq "1e6 * $SHARD_FRAMES / .sampleRate | round" <<<"$clip")
    for shard in $(seq 0 "$last_shard"); do
        if [[ ! -f $work/$(shard_name "$shard") ]]; then
            echo "$work: shard $shard is missing" >&2
            return 1
        fi
        printf 'file %s\nduration %sus\n' "$(shard_name "$shard")" "$microseconds"
    done >"$work/list"
    (cd "$work" && ffmpeg -v error -nostdin -y -f concat -i list -i sound.mov -map 0:v -map '1:a?' \
        -c:v copy -c:a aac -b:a 192k -movflags +faststart -f mp4 joined)
    mv "$work/joined" "$film"
}
