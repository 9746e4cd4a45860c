read greeting; echo ready; echo 'I give up' >&2; exit 3
