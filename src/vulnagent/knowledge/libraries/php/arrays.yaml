library: PHP's functions on arrays
language: php

rows:
  - {call: "builtins.{count,sizeof}", flow: none}
  - {call: builtins.<not zero>, starts: "1"}
  - {call: "builtins.array_{merge,merge_recursive,replace,replace_recursive}", effect: merge}
  - {call: builtins.<keys>, effect: keys, as: [0]}
  - {call: builtins.array_keys, effect: keys, as: [0]}
  - {call: "builtins.{array_values,array_reverse,array_slice,array_splice,iterator_to_array}", effect: list}
  - {call: "builtins.{array_unique,array_diff,array_diff_key,array_change_key_case,array_filter}", effect: copy}
  - call: builtins.array_filter
    when: {1: {is: "builtins.{is_numeric,is_int,ctype_digit,ctype_alnum}"}}
    sanitises: all
    note: only the plain elements are kept
  - {call: builtins.array_intersect, operator: "&", as: [0, 1]}
  - {call: builtins.in_array, operator: in, as: [0, 1]}
  - {call: builtins.array_intersect_key, effect: list}
  - {call: "builtins.{reset,end,current,pos,next,prev,array_first,array_last}", effect: element}
  - {call: builtins.array_pop, effect: pop, as: [0]}
  - {call: builtins.array_shift, effect: pop, as: [0, {constant: 0}]}
  - {call: builtins.array_splice, effect: remove, as: [0]}
  - {call: builtins.array_map, callback: {function: 0, each: 1}}
  - {call: "builtins.{array_walk,array_walk_recursive}", callback: {function: 1, each: 0}}
  - {call: builtins.array_reduce, flow: part, flow_from: [0, 2]}
  - call: builtins.{key,array_key_first,array_key_last,array_rand}
    flow: part
    flow_from: "0[keys]"
  - {call: builtins.array_search, flow: part, flow_from: "1[keys]"}
  - call: builtins.{array_flip,array_combine,array_fill,array_fill_keys,array_pad,array_chunk,array_column,each}
    flow: part
  - call: builtins.{sort,rsort,asort,arsort,ksort,krsort,usort,uasort,uksort,natsort,natcasesort,shuffle,array_is_list}
    flow: none
