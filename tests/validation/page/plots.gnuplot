# The plots of docs/validation.md, from the .dat files that the tests record.

set encoding utf8
set border 3 linecolor rgb '#555555'
set tics nomirror out scale 0.6
set grid linetype 1 linecolor rgb '#e6e6e6'
set key samplen 2 reverse Left
set style line 1 linecolor rgb '#1f6fb4' linewidth 2.2 pointtype 7 pointsize 0.9
set style line 2 linecolor rgb '#d1495b' linewidth 1.8 pointtype 6 pointsize 1.3
set style line 3 linecolor rgb '#888888' linewidth 1 dashtype 2

picture(name, height) = sprintf("set terminal pngcairo size 860,%d font 'DejaVu Sans,10'; \
    set output 'plots/%s.png'", height, name)
ours = "with lines linestyle 1 title 'bt\\_fluid'"
measured = "with points linestyle 2 title 'Measured'"
computed = "with points linestyle 2 title 'Potential flow'"

eval picture('tank', 320)
set xlabel 'Time, s'
set ylabel 'Height over the drop'
plot [0:2.35] [-1:1.05] 'tank.dat' using 2:($1 == 60 ? $3 : NaN) @ours, \
    'tank_measured.dat' with points linestyle 2 title 'Measured extremes'

eval picture('bobbing', 360)
set multiplot layout 1,2
set key top left
set title 'Period, s'
set xlabel 'Potential flow'
set ylabel 'bt\_fluid'
set logscale xy
set tics (1, 1.5, 2, 3, 4, 5, 7)
plot [0.9:7] [0.9:7] x linestyle 3 title 'Equal', \
    'bobbing.dat' using 1:2 with points linestyle 1 title 'A shape'
unset logscale
set xtics autofreq 0.1
set ytics autofreq 0.1
set title 'Damping ratio'
plot [0:0.4] [0:0.4] x linestyle 3 notitle, 'bobbing.dat' using 3:4 with points linestyle 1 notitle
unset multiplot
set xtics autofreq
set ytics autofreq

eval picture('response', 560)
set multiplot layout 2,2
array files = ['sphere', 'cube', 'barge_head_on', 'barge_beam_on']
array titles = ['Sphere, radius 0.5 m', 'Cube of 1 m', 'Barge, head on', 'Barge, beam on']
set xlabel 'Wavelength, m'
set ylabel 'Heave over amplitude'
set key bottom right
set logscale x
set xtics (2, 3, 5, 7, 10, 15, 20, 30, 50, 100)
set autoscale xfix
set offsets graph 0.03, graph 0.03, graph 0.04, 0
do for [i = 1:4] {
    set title titles[i]
    plot [] [0:*] files[i].'.dat' @ours, files[i].'_computed.dat' @computed
    unset key
}
unset multiplot
unset logscale
set xtics autofreq
set offsets 0, graph 0.03, graph 0.04, 0

eval picture('held_out', 320)
set multiplot layout 1,3
set offsets 0, 0, 0, 0
set xlabel 'Capytaine'
set ylabel 'bt\_fluid'
do for [motion in 'Heave Pitch Roll'] {
    set title motion
    plot [0:2.7] [0:2.7] x linestyle 3, 'held_out_'.motion.'.dat' with points linestyle 1 pointsize 0.5
}
unset multiplot
set offsets 0, graph 0.03, graph 0.04, 0

eval picture('sphere_drag', 360)
unset title
set key top right
set xlabel 'Reynolds number'
set ylabel 'Drag coefficient'
set logscale xy
set format x '10^{%T}'
plot [0.1:1e7] [0.1:300] 'sphere_drag.dat' @ours, \
    'sphere_drag_reference.dat' with points linestyle 2 title 'Clift and Gauvin'
unset logscale
set format x

# The ship is towed only where its hull is at hand.
if (system('ls container_ship.dat 2>/dev/null') ne '') {
    eval picture('container_ship', 340)
    set key bottom left
    set xlabel 'Froude number'
    set ylabel '1000 × resistance coefficient'
    plot [0.1:0.29] [0:5] 'container_ship.dat' using 1:2 @ours, '' using 1:3 @measured, \
        '' using 1:4 with lines linestyle 3 title 'ITTC 1957 friction line'
}

eval picture('wind_tunnel', 780)
set multiplot layout 3,2
array files = ['swept', 'section', 'stalled']
array titles = ['Wing swept 45°', 'Section, against a NACA 0012', 'Stalled, against a NACA 0015']
set xlabel 'Angle of attack, degrees'
set key top left
do for [i = 1:3] {
    set title titles[i]
    set ylabel 'Lift coefficient'
    plot [] [0:*] files[i].'.dat' using 1:2 @ours, files[i].'_measured.dat' using 1:2 @measured
    unset key
    set ylabel (i == 1 ? 'Drag coefficient, less at 0°' : 'Drag coefficient')
    plot [] [0:*] files[i].'.dat' using 1:3 @ours, files[i].'_measured.dat' using 1:3 @measured
}
unset multiplot

# The rotors are run only where their data are at hand.
if (system('ls apc.dat 2>/dev/null') ne '') {
    eval picture('rotors', 780)
    set multiplot layout 3,2
    set key bottom left
    set title 'APC 10 × 5 propeller'
    set xlabel 'Advance ratio'
    set ylabel 'Thrust coefficient'
    plot [] [0:*] 'apc.dat' using 1:2 @ours, '' using 1:4 @measured
    unset key
    set ylabel 'Power coefficient'
    plot [] [0:*] 'apc.dat' using 1:3 @ours, '' using 1:5 @measured
    set title 'Wageningen B4-70 screw'
    set ylabel 'Thrust coefficient'
    plot [] [0:*] 'screw.dat' using 1:2 @ours, '' using 1:4 @measured
    set ylabel 'Torque coefficient'
    plot [] [0:*] 'screw.dat' using 1:3 @ours, '' using 1:5 @measured
    set title 'NASA rotor in a hover'
    set xlabel 'Thrust coefficient over solidity'
    set ylabel 'Power coefficient over solidity'
    plot [0:0.13] [0:0.018] 'hover_rotor.dat' @ours, 'hover_rotor_measured.dat' @measured
    set ylabel 'Figure of merit'
    merit(thrust, power) = sqrt(0.0873 / 2) * abs(thrust)**1.5 / power
    plot [0:0.13] [0:1] 'hover_rotor.dat' using 1:(merit($1, $2)) @ours, \
        'hover_rotor_measured.dat' using 1:(merit($1, $2)) @measured
    unset multiplot
}
