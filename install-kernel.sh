#!/usr/bin/env bash
# Builds and installs PhiLab; see docs/install.md. Keep to what bash 3.2, as on macOS, understands.
set -euo pipefail

usage() {
  cat <<'TEXT'
Usage: install-kernel.sh [--user | --sys-prefix | --prefix DIR] [--lab] [--uninstall]

Installs the Jupyter kernel "philab" and the command "philab". In a checkout, builds them first.

  --user        for you alone (the default)
  --sys-prefix  into the active Python or conda environment
  --prefix DIR  into DIR/share/jupyter and DIR/bin; /usr/local serves every user
  --lab         then open JupyterLab on the notebooks, in a private environment if there is none
  --uninstall   remove what the same options installed
TEXT
}

fail() {
  printf 'install-kernel.sh: %s\n' "$*" >&2
  exit 1
}

have() {
  command -v "$1" >/dev/null
}

absolute() {
  case $1 in
    /*) printf '%s\n' "$1" ;;
    *) printf '%s\n' "$PWD/$1" ;;
  esac
}

choose_scope() {
  [ -z "$scope" ] || fail "give only one of --user, --sys-prefix and --prefix"
  scope=$1
}

parse_options() {
  scope='' prefix='' lab=false uninstall=false
  while [ $# -gt 0 ]; do
    case $1 in
      --user | --sys-prefix) choose_scope "$1" ;;
      --prefix=*) choose_scope --prefix; prefix=${1#*=} ;;
      --prefix)
        choose_scope --prefix
        case ${2:-} in '' | -*) ;; *) prefix=$2; shift ;; esac
        ;;
      --lab) lab=true ;;
      --uninstall) uninstall=true ;;
      -h | --help) usage; exit ;;
      *) fail "unknown option $1; --help lists the options" ;;
    esac
    shift
  done
  if [ "$scope" = --prefix ] && [ -z "$prefix" ]; then fail "--prefix needs a folder"; fi
  if $lab && $uninstall; then fail "give only one of --lab and --uninstall"; fi
}

# The folders are those that Jupyter searches, worked out here so that Jupyter need not be there.
choose_folders() {
  if [ "$scope" = --sys-prefix ]; then
    have python3 || fail "--sys-prefix needs python3 on PATH; activate the environment first"
    prefix=$(python3 -c 'import sys; print(sys.prefix)')
  fi
  local share
  if [ -n "$prefix" ]; then
    prefix=$(absolute "$prefix")
    share=$prefix/share
    jupyter_data=$share/jupyter
    bin=$prefix/bin
  else
    share=${XDG_DATA_HOME:-$HOME/.local/share}
    jupyter_data=$share/jupyter
    if [ "$(uname)" = Darwin ]; then jupyter_data=$HOME/Library/Jupyter; fi
    jupyter_data=$(absolute "${JUPYTER_DATA_DIR:-$jupyter_data}")
    bin=$HOME/.local/bin
  fi
  kernel=$jupyter_data/kernels/philab
  private_jupyter=$(absolute "$share/philab-jupyterlab")
}

check_tools() {
  local javac=${JAVA_HOME:+$JAVA_HOME/bin/}javac version missing=''
  version=$("$javac" -version 2>&1 | sed -n 's/^javac \([0-9]*\).*/\1/p') || true
  if [ -z "$version" ]; then
    missing="a JDK, 17 or later (cannot run $javac)"
  elif [ "$version" -lt 17 ]; then
    missing="a JDK, 17 or later ($javac is older; set JAVA_HOME to a newer one)"
  fi
  $is_release || have mvn || missing="${missing:+$missing and }Maven (mvn is not on PATH)"
  [ -z "$missing" ] || fail "needs $missing"
}

make_folder() {
  if ! mkdir -p "$1" || [ ! -w "$1" ]; then
    fail "cannot write to $1; use --user, another --prefix, or sudo"
  fi
}

# Writes stdin to a file by renaming, so that a running kernel keeps the jar that it has open.
put() {
  cat >"$2.new"
  chmod "$1" "$2.new"
  mv -f "$2.new" "$2"
}

build() {
  echo "Building PhiLab..."
  local arguments
  read -ra arguments <<<"$(sed '/^#/d' "$here/packaging/maven-arguments")"
  (cd "$here" && mvn "${arguments[@]}") || fail "the build failed; Maven's messages are above"
}

# An archive of the classes that a kernel loads lets it start sooner. Not every JDK can make one.
archive_classes() {
  # The name is relative, as PHILAB_JAVA_OPTS cannot hold a space.
  if (cd "$kernel" && PHILAB_JAVA_OPTS="${PHILAB_JAVA_OPTS:-} -XX:ArchiveClassesAtExit=philab.jsa.new" \
    "$kernel/philab" rehearse) >/dev/null 2>&1 && [ -f "$kernel/philab.jsa.new" ]; then
    chmod 644 "$kernel/philab.jsa.new"
    wc -c <"$kernel/philab.jsa.new" | put 644 "$kernel/philab.jsa.size"
    mv -f "$kernel/philab.jsa.new" "$kernel/philab.jsa"
  else
    rm -f "$kernel/philab.jsa.new"
    echo "This Java made no archive of classes, so kernels will start a little later."
  fi
}

# Takes the folder of the jars, and the launcher.
install_kernel() {
  # Other users must be able to read a shared install, whatever root's umask is.
  if [ -n "$prefix" ]; then umask 022; fi
  make_folder "$kernel"
  make_folder "$bin"
  rm -f "$kernel/philab.jsa"
  put 644 "$kernel/z3.jar" <"$1/z3.jar"
  put 644 "$kernel/philab.jar" <"$1/philab.jar"
  put 755 "$kernel/philab" <"$2"
  archive_classes
  local spec quoted
  spec=$("$kernel/philab" kernelspec "$kernel/philab")
  printf '%s\n' "$spec" | put 644 "$kernel/kernel.json"
  quoted=$(printf '%s\n' "$kernel/philab" | sed "s/'/'\\\\''/g")
  printf '#!/bin/sh\nexec %s "$@"\n' "'$quoted'" | put 755 "$bin/philab"

  echo "Installed the kernel in $kernel"
  echo "Installed the command $bin/philab"
  case :$PATH: in
    *":$bin:"*) ;;
    *) echo "To run it by name, add $bin to PATH." ;;
  esac
  if [ -z "$prefix" ] && [ -n "${SUDO_USER:-}" ] && [ "$(id -u)" = 0 ]; then
    echo "This install is for root alone. For every user, give --prefix /usr/local."
  fi
}

uninstall_kernel() {
  local path found=false
  for path in "$kernel" "$bin/philab" "$private_jupyter"; do
    if [ -e "$path" ]; then
      rm -rf "$path"
      echo "Removed $path"
      found=true
    fi
  done
  $found || echo "Nothing to remove: there is no $kernel"
}

make_private_jupyter() {
  local tool
  rm -rf "$private_jupyter"
  for tool in micromamba mamba conda; do
    if have "$tool"; then
      echo "Installing JupyterLab with $tool in $private_jupyter..."
      "$tool" create --yes --quiet --prefix "$private_jupyter" \
        --override-channels --channel conda-forge jupyterlab ||
        fail "$tool could not install JupyterLab; the kernel is installed"
      return
    fi
  done
  have python3 || fail "--lab needs one of JupyterLab, micromamba, mamba, conda and python3"
  echo "Installing JupyterLab with pip in $private_jupyter..."
  python3 -m venv "$private_jupyter" ||
    fail "python3 could not make an environment; on Debian and Ubuntu, install python3-venv"
  "$private_jupyter/bin/python" -m pip install --quiet jupyterlab ||
    fail "pip could not install JupyterLab; the kernel is installed"
}

open_lab() {
  local command=(jupyter-lab)
  if ! jupyter-lab --version >/dev/null 2>&1; then
    # Not its jupyter-lab script, whose first line cannot name a path with a space.
    command=("$private_jupyter/bin/python" -m jupyterlab)
    "${command[@]}" --version >/dev/null 2>&1 || make_private_jupyter
  fi
  if [ "$(id -u)" = 0 ]; then command+=(--allow-root); fi
  export JUPYTER_PATH=$jupyter_data${JUPYTER_PATH:+:$JUPYTER_PATH}
  # The lessons link to the manual beside them.
  cd "$here"
  exec "${command[@]}" --ServerApp.root_dir="$PWD" \
    --LabApp.default_url=/lab/tree/notebooks/00-index.ipynb
}

unset CDPATH
here=$(cd "$(dirname "$0")" && pwd)
is_release=false
if [ -f "$here/lib/philab.jar" ]; then is_release=true; fi
parse_options "$@"
choose_folders
if $uninstall; then
  uninstall_kernel
  exit
fi
check_tools
if $is_release; then
  install_kernel "$here/lib" "$here/lib/philab"
else
  build
  install_kernel "$here/kernel/target" "$here/kernel/src/main/sh/philab"
fi
if $lab; then open_lab; fi
