# shellcheck shell=bash
# The part of ./dev that makes the generated parts of the manual.

# Each scene's picture, with the time at which it is taken.
pictures=('arcade 22' 'balloons 12' 'crates 40' 'ducks 9.5' 'flight 40' 'harbor 60' 'motorboat 12'
    'ocean 20' 'river 20' 'rotors 40' 'sailing 25' 'shapes 20' 'sinking 40' 'swarm 6' 'voyage 12')
# The animation has a second and a half of each of these.
clips=('crates 1.3' 'motorboat 11' 'ocean 20')

run_validation() {
    need "${demo_packages[@]}" "${test_packages[@]}" "${plot_packages[@]}"
    configure single
    compile single validation_page
}

write_reference() {
    need "${reference_packages[@]}"
    local version
    version=$(awk '/^#define BT_FLUID_VERSION_/ { print $3 }' "$root/bt_fluid/version.h" | paste -sd .)
    mkdir -p "$build/reference"
    (cd "$root" && BT_FLUID_VERSION=$version doxygen cmake/Doxyfile)
    say "the reference is $build/reference/index.html"
}

# shoot SCENE SECONDS FILE [OPTION...]
shoot() {
    xvfb-run --auto-servernum "$build/single/bt_fluid_demo" --scene "$1" --seconds "$2" \
        --screenshot "$3" "${@:4}" >/dev/null
}

take_pictures() {
    need "${demo_packages[@]}" "${headless_packages[@]}" "${picture_packages[@]}"
    configure single
    compile single bt_fluid_demo
    local entry scene seconds work=$build/pictures images=$root/docs/images
    rm -rf "$work"
    mkdir -p "$work"
    shoot hull 20 "$work/hull.png"
    for entry in "${pictures[@]}"; do
        read -r scene seconds <<<"$entry"
        shoot "$scene" "$seconds" "$work/$scene.png" --hide-panels --width 960 --height 540
    done
    for entry in "$work"/*.png; do pngquant --force --output "$images/${entry##*/}" "$entry"; done
    record_animation
}

record_animation() {
    local entry scene seconds count=0 work=$build/pictures images=$root/docs/images
    mkdir -p "$work/frames"
    for entry in "${clips[@]}"; do
        read -r scene seconds <<<"$entry"
        shoot "$scene" "$seconds" "$work/frames/$((++count)).png" --frames 30 --hide-panels \
            --width 640 --height 320
    done
    img2webp -kmax 1 -lossy -q 60 -d 50 "$work"/frames/*.png -o "$images/demos.webp"
}
