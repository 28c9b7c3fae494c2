[(block) (list) (parameters) (arguments)] @fold
