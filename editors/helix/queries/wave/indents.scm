[(block) (list) (squad) (vector) (parenthesized) (call)] @indent

["}" "]" ")"] @outdent
