#!/bin/sh
# Lists Riftrune among your desktop's applications. Run it again after moving the folder.
set -eu
folder=$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd -P)
menu="${XDG_DATA_HOME:-$HOME/.local/share}/applications"
mkdir -p "$menu"
# Only Exec has rules for quoting, so the folder's name stays out of it.
escaped=$(printf '%s' "$folder" | sed 's/\\/\\\\/g')
{
    grep -v -e '^#' -e '^Exec=' -e '^Icon=' "$folder/riftrune.desktop"
    printf 'Exec=env ./riftrune\nPath=%s\nTryExec=%s/riftrune\nIcon=%s/riftrune.png\n' \
        "$escaped" "$escaped" "$escaped"
} >"$menu/riftrune.desktop"
echo "Riftrune is in your menu. To take it out, delete $menu/riftrune.desktop"
