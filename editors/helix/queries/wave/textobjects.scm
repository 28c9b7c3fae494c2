[
  (kind body: (_) @class.inside)
  (table body: (_) @class.inside)
  (volume body: (_) @class.inside)
] @class.around

[
  (phase body: (_) @function.inside)
  (segment body: (_) @function.inside)
  (boss body: (_) @function.inside)
  (camp body: (_) @function.inside)
  (template body: (_) @function.inside)
] @function.around

[(parameter) (argument)] @parameter.inside @parameter.around

(expect body: (_) @test.inside) @test.around

(field value: (_) @entry.inside) @entry.around

[(comment) (doc_comment)] @comment.inside @comment.around
