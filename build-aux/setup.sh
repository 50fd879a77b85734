# shellcheck shell=bash
# Sourced by the scripts beside it: the Debian 12 packages that the project needs, and its builds.
# All that it prints goes to standard error.
# shellcheck disable=SC2034 # the lists are used by those scripts

root=$(cd -- "$(dirname -- "${BASH_SOURCE[0]}")/.." && pwd)

packages_to_run=(
  gcc g++ libc6-dev meson ninja-build pkgconf gettext cmark-gfm
  libglib2.0-dev libjson-glib-dev libgtk-4-dev libadwaita-1-dev liblapack-dev libsuitesparse-dev
  libcminpack-dev libarchive-dev libxml2-dev
  libgtksourceview-5-dev adwaita-icon-theme librsvg2-common fonts-cantarell fonts-dejavu-core fonts-stix
)
packages_to_drive_the_window=(xvfb xauth xdotool libx11-dev)
packages_to_check=(
  poppler-utils clang-format clang-tidy mypy shellcheck desktop-file-utils parallel python3-scipy
  appstream shared-mime-info mandoc zsh fish mold locales
)

say() {
  printf '%s\n' "$*" >&2
}

is_installed() {
  dpkg-query --show --showformat='${db:Status-Status}\n' "$1" 2>/dev/null | grep -qx installed
}

apt_get() {
  local command=(env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=120 "$@")
  if ((EUID == 0)); then
    "${command[@]}" >&2
  else
    sudo "${command[@]}" >&2
  fi
}

install_missing() {
  if ! command -v dpkg-query >/dev/null || ! command -v apt-get >/dev/null; then
    say "This system has no apt, so nothing is installed. It needs what Debian calls: $*"
    return
  fi
  local package missing=()
  for package; do
    is_installed "$package" || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0

  if ((EUID == 0)); then
    say "Installing: ${missing[*]}"
  elif command -v sudo >/dev/null; then
    say "Installing, through sudo: ${missing[*]}"
  else
    say "Some packages are missing, and there is no sudo. As root, run:"
    say "  apt-get update && apt-get install --no-install-recommends ${missing[*]}"
    exit 1
  fi
  # Lists that are absent or old make the install fail. One broken source need not.
  apt_get update || say "Not every package list could be updated; trying with those at hand."
  apt_get install --yes --no-install-recommends "${missing[@]}"
}

# configure FOLDER [OPTION…]: sets up a build, unless that has been done. Silent if all goes well.
configure() {
  local folder=$1 output
  shift
  [[ -f $folder/build.ninja ]] && return
  if ! output=$(meson setup "$@" "$folder" "$root" 2>&1); then
    say "$output"
    return 1
  fi
}

# build_release TARGET…: builds optimised programs in the folder $release.
release=$root/_build-release
build_release() {
  configure "$release" && ninja -C "$release" "$@" >&2
}
