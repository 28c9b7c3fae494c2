[(block) (list) (squad) (vector) (parenthesized) (call) (parameters) (arguments)] @indent

["}" "]" ")"] @outdent
