# shellcheck shell=bash
# What the scripts share: installing packages and building. All of it talks on stderr and leaves stdin alone, since
# stdin and stdout belong to the user's program.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
build=$root/build
# Programs from conda-forge and lint results, which every clone shares.
tools=${ANYWARP_TOOLS_DIR:-${XDG_CACHE_HOME:-$HOME/.cache}/anywarp-tools}

say() { echo "${0##*/}: $*" >&2; }

fail() {
  say "$@"
  exit 1
}

# debian_mirror SUITE: where apt gets that suite of Debian's, or nothing.
debian_mirror() {
  # shellcheck disable=SC2016
  apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' "Codename: $1" | sed -n '1s|/*$||p'
}

# apt_install PACKAGE...: runs apt through the caller's `as_root`. Debian 12 has LLVM 22 only in its security suite, which
# debootstrap leaves out. That is then taken from beside the system's mirror, with no change to the system's sources.
apt_install() (
  apt=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -q)
  # A source that cannot be reached fails the update, yet may be one that we do not need.
  "${apt[@]}" update || true
  mirror=$(debian_mirror bookworm)
  if [[ $mirror && -z $(debian_mirror bookworm-security) ]]; then
    say "also reading $mirror-security, which has LLVM 22"
    sources=$(mktemp --suffix=.list)
    trap 'rm "$sources"' EXIT
    echo "deb $mirror-security bookworm-security main" >"$sources"
    [[ ! -f /etc/apt/sources.list ]] || cat /etc/apt/sources.list >>"$sources"
    apt+=(-o "Dir::Etc::SourceList=$sources")
    "${apt[@]}" update || true
  fi
  "${apt[@]}" install -y --no-install-recommends "$@"
)

# install_packages [PURPOSE...]: installs the missing ones of the packages that the product or a PURPOSE needs.
# shellcheck disable=SC2120
install_packages() {
  local package purpose wanted=() missing=() as_root=()
  while read -r package purpose; do
    if [[ -z $purpose || " $* " == *" $purpose "* ]]; then wanted+=("$package"); fi
  done < <(tr -d '\r' <"$root/scripts/packages" | grep '^[^#]')
  command -v dpkg-query >/dev/null ||
    fail "this is not Debian. Install the equivalents of these and build with CMake: ${wanted[*]}"

  local states
  states=$(dpkg-query --show --showformat=' ${Package}:${db:Status-Status} ' "${wanted[@]}" 2>/dev/null || true)
  for package in "${wanted[@]}"; do
    [[ $states == *" $package:installed "* ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0

  if ((EUID != 0)); then
    command -v sudo >/dev/null || fail "there is no sudo here. As root, run: apt-get install ${missing[*]}"
    as_root=(sudo)
  fi
  say "installing${as_root:+ through sudo}: ${missing[*]}"
  apt_install "${missing[@]}" >&2 </dev/null
}

# install_from_conda_forge NAME SPEC: makes $tools/NAME an environment that holds SPEC.
install_from_conda_forge() {
  local prefix=$tools/$1 spec=$2
  compgen -G "$(printf %q "$prefix")/conda-meta/${spec/=/-}*.json" >/dev/null && return
  command -v micromamba >/dev/null || fail "$spec comes from conda-forge. Put micromamba on PATH and try again."
  say "installing $spec from conda-forge into $prefix"
  micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$spec" >&2 </dev/null
}

# configure [OPTION...]: configures the build tree with each CMake OPTION on. One that is already on stays on, and the
# tests stay off until they are asked for, so that their packages need not be installed.
# shellcheck disable=SC2120
configure() {
  local option changes=()
  [[ -f $build/build.ninja ]] || changes=(--preset default --fresh -DANYWARP_BUILD_TESTS=OFF)
  for option in "$@"; do
    [[ -f $build/build.ninja ]] && grep -qx "$option:BOOL=ON" "$build/CMakeCache.txt" || changes+=("-D$option=ON")
  done
  ((${#changes[@]})) || return 0
  say "configuring $build"
  mkdir -p "$build"
  flock "$build" cmake -S "$root" -B "$build" --log-level=WARNING "${changes[@]}" >&2 </dev/null
}

# build_targets TARGET...: shows progress, or nothing when all is up to date.
build_targets() {
  [[ $(flock "$build" ninja -C "$build" -n "$@" 2>&1) == *"no work to do"* ]] && return
  flock "$build" ninja -C "$build" "$@" >&2 </dev/null
}
