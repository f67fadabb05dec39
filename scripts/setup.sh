#!/bin/sh
# Finds a Python that the libraries have wheels for, installing one on Debian or Ubuntu, and hands over to setup_env.py.
set -eu

hand_over() {
    for python in ${PYTHON:-} python3 python3.14 python3.13 python3.12 python3.11 python; do
        if "$python" -c 'import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 15))' 2>/dev/null; then
            exec "$python" "$(dirname "$0")/setup_env.py" "$@"
        fi
    done
}

apt_get() {
    if [ "$(id -u)" = 0 ]; then sudo=""; else sudo=sudo; fi
    $sudo env DEBIAN_FRONTEND=noninteractive apt-get -q "$@" >&2
}

hand_over "$@"
if command -v apt-get >/dev/null; then
    echo "Installing Python..." >&2
    apt_get update || true
    # Ubuntu 22.04's python3 is too old, but it has python3.11 beside it.
    for package in python3 python3.11; do
        apt_get install -y --no-install-recommends "$package" || true
        hand_over "$@"
    done
fi
echo "Table Companion needs Python 3.11 to 3.14: https://www.python.org/downloads/" >&2
exit 1
