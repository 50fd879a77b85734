# shellcheck shell=bash
# For scripts that drive the real window on an X server of their own, and photograph it.
# $HALFARROW names a program to use in place of a release build.
# shellcheck source=build-aux/setup.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/setup.sh"

# With no window manager, GTK draws a frame this wide, which is cut off.
frame=5

# on_own_display "$@": starts the calling script again there, with an empty home and $models in it.
on_own_display() {
  if [[ ${1:-} != --on-own-display ]]; then
    install_missing "${packages_to_run[@]}" "${packages_to_drive_the_window[@]}" imagemagick
    [[ -n ${HALFARROW:-} ]] || build_release src/app/halfarrow
    # Keys must not repeat when a busy machine is slow to release them.
    exec xvfb-run -a -s "-screen 0 1600x1000x24 -ardelay 100000" "$0" --on-own-display
  fi
  home=$(mktemp -d)
  trap 'rm -rf "$home"' EXIT
  models=$home/Models
  mkdir "$models" "$home/gtk-4.0"
  cat >"$home/gtk-4.0/settings.ini" <<END
[Settings]
gtk-font-name=Cantarell 11
gtk-decoration-layout=:close
gtk-enable-animations=false
gtk-cursor-blink=false
END
}

# Waits until no thread of the program has had anything to do for a moment.
settle() {
  local quiet=0
  while ((quiet < 4)); do
    kill -0 "$program"
    if grep -qs '^State:.R' /proc/"$program"/task/*/status; then quiet=0; else ((++quiet)); fi
    sleep 0.04
  done
}

# open_window NAME WIDTH HEIGHT: opens $models/NAME.bgraph, which need not exist.
open_window() {
  HOME=$home XDG_CONFIG_HOME=$home XDG_DATA_HOME=$home XDG_STATE_HOME=$home \
    LC_ALL=C.UTF-8 DBUS_SESSION_BUS_ADDRESS=disabled: GDK_DEBUG=gl-disable \
    GDK_BACKEND=x11 GSK_RENDERER=cairo GTK_A11Y=none GSETTINGS_BACKEND=memory \
    "${HALFARROW:-$release/src/app/halfarrow}" "$models/$1.bgraph" &
  program=$!
  window=$(timeout 60 xdotool search --sync --onlyvisible --name "^$1\$")
  xdotool mousemove 1599 999 windowsize --sync "$window" $(($2 + 2 * frame)) $(($3 + 2 * frame)) \
    windowfocus "$window"
  settle
}

# Writes a PNG of the window.
photograph() {
  settle
  import -window "$window" png:- |
    convert png:- -shave "${frame}x$frame" +repage -bordercolor '#c0bfbc' -border 1 png:-
}

close_window() {
  xdotool key ctrl+q
  wait "$program"
}
