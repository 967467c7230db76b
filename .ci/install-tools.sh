# Sourced by .ci/run: installs what the tests drive, unless it is there already, and tells them where it is.
tools=$PWD/.ci/tools
mkdir -p "$tools/bin"

debian_packages=(
  git procps python3 python3-pytest python3-pytest-cov python3-coverage python3-django python3-flask python3-fastapi
  python3-httpx python3-click python3-pydantic golang-github-stretchr-testify-dev
)
command -v chromium > /dev/null || debian_packages+=(chromium)
if ! dpkg-query --status "${debian_packages[@]}" > /dev/null 2>&1; then
  as_root=()
  [ "$(id -u)" -eq 0 ] || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq "${debian_packages[@]}"
fi

# Debian's Go is too old, and it has no actionlint. Node 22 stands for an analysed project that pins an older Node.
if [ ! -x "$tools/conda/bin/actionlint" ]; then
  if ! command -v micromamba > /dev/null; then
    echo ".ci/run needs micromamba on PATH, to install Go, Node 22 and actionlint from conda-forge." >&2
    exit 2
  fi
  micromamba create --yes --quiet --prefix "$tools/conda" --override-channels --channel conda-forge \
    'go-nocgo=1.26' 'nodejs=22' actionlint
fi
# Node 22 stays off PATH, so that the suite runs on the machine's own Node.
ln -sf "$tools/conda/bin/"{go,gofmt,actionlint} "$tools/bin/"

export PATH=$tools/bin:$PATH PYTHON=/usr/bin/python3 GOTOOLCHAIN=local GOPROXY=off CGO_ENABLED=0
export DSH_HOST=$tools/dsh NODE_22=$tools/conda/bin/node

# The host is installed by pnpm, which it also runs to add a plugin.
(
  [ -x "$DSH_HOST/pnpm/node_modules/.bin/pnpm" ] || npm install --silent --prefix "$DSH_HOST/pnpm" pnpm@11.29.2
  cp .ci/dsh-host/* "$DSH_HOST"
  cd "$DSH_HOST"
  pnpm/node_modules/.bin/pnpm install --frozen-lockfile --ignore-scripts --reporter=append-only | tail -n 3
)
