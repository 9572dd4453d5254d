# shellcheck shell=bash
# Shared by the scripts in this folder: where the repository and the editors are.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
editors_prefix=${SHADERD_EDITORS:-$HOME/.cache/shaderd-editors}
export PATH="$editors_prefix/bin:$PATH"

# Installs the npm packages of a folder, unless they are as new as its lock file.
install_npm_packages() {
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
