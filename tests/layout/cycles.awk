# No two folders under a library's src/ may include each other, directly or through others. For each
# pair of folders on a cycle, this prints the first #include that joins them.

function folder_of(path) {
    sub(/\/[^\/]*$/, "", path)
    return path
}

$1 ~ /^(addons\/)?[a-z]+\/src\// && $2 ~ /^(addons\/)?[a-z]+\/src\// {
    from = folder_of($1)
    to = folder_of($2)
    if (from == to || (from, to) in first) next
    first[from, to] = $1 ": includes " $2
    reaches[from, to]
    folders[from]
    folders[to]
}

END {
    for (via in folders)
        for (from in folders)
            for (to in folders)
                if ((from, via) in reaches && (via, to) in reaches) reaches[from, to]
    for (from in folders)
        for (to in folders)
            if ((from, to) in first && (to, from) in reaches)
                print first[from, to] ", whose folder depends on " from "/"
}
