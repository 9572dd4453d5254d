# shellcheck shell=bash
# Shared by the scripts that need the editors or Node.js: where those are, and how to install them.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
editors_prefix=${SHADERD_EDITORS:-$HOME/.cache/shaderd-editors}
node_prefix=${SHADERD_NODE:-$HOME/.cache/shaderd-node}
export PATH="$editors_prefix/bin:$node_prefix/bin:$PATH"

install_debian_packages() {
  local as_root=()
  ! dpkg --status "$@" >/dev/null 2>&1 || return 0
  [[ $EUID -eq 0 ]] || as_root=(sudo)
  "${as_root[@]}" apt-get update --quiet
  "${as_root[@]}" apt-get install --quiet --yes --no-install-recommends "$@"
}

has_node() {
  command -v npm >/dev/null && node --eval 'process.exit(parseInt(process.versions.node) >= 20 ? 0 : 1)'
}

# Debian 12's Node.js is too old, so conda-forge's comes first.
install_node() {
  if has_node; then
    return
  elif command -v micromamba >/dev/null; then
    micromamba create --quiet --yes --prefix "$node_prefix" --channel conda-forge nodejs=22
  elif command -v apt-get >/dev/null; then
    install_debian_packages nodejs npm
  fi
  hash -r
  if ! has_node; then
    echo "Node.js 20 or later is needed, with npm. Install it, or micromamba, and try again." >&2
    return 1
  fi
}

# Installs the npm packages of a folder, unless they are as new as its lock file.
install_npm_packages() {
  install_node
  if [[ ! $1/node_modules/.package-lock.json -nt $1/package-lock.json ]]; then
    (cd "$1" && npm ci --ignore-scripts --loglevel=error)
  fi
}

# Packages the extension with the server $1, and runs the Playwright project $2 on it with the remaining arguments.
run_in_vscode() (
  local server=$1 project=$2 scratch
  shift 2
  scratch=$(mktemp -d)
  trap 'rm -rf "$scratch"' EXIT
  "$root/editors/scripts/package-vsix" "$server" "$scratch"
  install_npm_packages "$root/tests/editors/vscode"
  cd "$root/tests/editors/vscode" || exit
  SHADERD_VSIX=$(echo "$scratch"/*.vsix) CHROMIUM=${CHROMIUM:-$(command -v chromium)} \
    npx playwright test --project="$project" "$@"
)
