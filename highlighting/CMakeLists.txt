kernelpad_module(text
    PARTS characters indexedtext language mappedtext range result shifts textedit translation
    USES Qt6::Core)

kernelpad_module(python
    PARTS assignments calls celltable classes containers escapes evaluation exposure expressionparser expressions
          formatspec formatting interpreter largeblocks library literalwriter operators paths relevance
          statementparser statements store stringliteral stringmethods stringpool syntaxtree tokenizer value
    USES kernelpad::text ICU::uc)

kernelpad_module(kernels
    PARTS analysis assembly classifier codeline cpplexer declarations detector evidence fields hosts kernelparts
          literalnotes writeback
    USES kernelpad::python)

kernelpad_module(syntax
    PARTS colouring colourscheme kernelcolours lexer linecolours linememo span syntaxhighlighter
    USES kernelpad::kernels kernelpad::definitions KF6::SyntaxHighlighting)

kernelpad_module(render
    PARTS ansirenderer htmlrenderer jsonrenderer parallel prerendering renderer utf8output
    USES kernelpad::syntax Qt6::Concurrent)
