<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE language [
  <!ENTITY start "(?&lt;![A-Za-z0-9_$.\x25#!@^])">
  <!ENTITY name "[A-Za-z_][A-Za-z0-9_$.]*+">
  <!ENTITY dotted "[A-Za-z_][A-Za-z0-9_$]*+\.[A-Za-z0-9_$.]*+">
  <!ENTITY quoted "&quot;(?:[^&quot;\\]++|\\.)*+&quot;">
  <!ENTITY assigned "(?=\s*+=(?!=))">
  <!ENTITY checkSuffix "-(?:NEXT|SAME|NOT|DAG|LABEL|EMPTY|COUNT-\d++)">
  <!ENTITY prose "(?:TODO|FIXME|NOTE|NB|XXX|HACK|BUG|WARNING|IMPORTANT)">
  <!ENTITY checkPrefix "(?:(?!&prose;:)[A-Z][A-Z0-9_-]++|CHECK[\w-]*+|(?:gfx|sm_?)\d\w*+|[A-Za-z][\w-]*?&checkSuffix;)">
]>
<!--
  MLIR's textual form, with FileCheck lines and the banners of pass dumps.

  Every context but the first ends with its line, so colouring can start at any line of a huge dump.
  Nothing is marked as an error: the text is often a template with placeholders in it.
-->
<language name="MLIR" section="Sources" extensions="*.mlir;*.ttir;*.ttgir" priority="10"
          version="1" kateversion="5.79" author="kernelpad contributors" license="MIT">
  <highlighting>
    <list name="keywords">
      <item>at</item>
      <item>attributes</item>
      <item>callsite</item>
      <item>ceildiv</item>
      <item>dialect_resources</item>
      <item>else</item>
      <item>external_resources</item>
      <item>floordiv</item>
      <item>func</item>
      <item>fused</item>
      <item>in</item>
      <item>ins</item>
      <item>iter_args</item>
      <item>launch</item>
      <item>loc</item>
      <item>mod</item>
      <item>module</item>
      <item>nested</item>
      <item>offset</item>
      <item>outs</item>
      <item>private</item>
      <item>public</item>
      <item>return</item>
      <item>step</item>
      <item>symbol</item>
      <item>terminator</item>
      <item>to</item>
      <item>unknown</item>
    </list>
    <list name="attributes">
      <item>affine_map</item>
      <item>affine_set</item>
      <item>array</item>
      <item>dense</item>
      <item>dense_resource</item>
      <item>distinct</item>
      <item>false</item>
      <item>sparse</item>
      <item>strided</item>
      <item>true</item>
      <item>unit</item>
    </list>
    <list name="element types">
      <item>bf16</item>
      <item>complex</item>
      <item>f128</item>
      <item>f16</item>
      <item>f32</item>
      <item>f4E2M1FN</item>
      <item>f64</item>
      <item>f6E2M3FN</item>
      <item>f6E3M2FN</item>
      <item>f80</item>
      <item>f8E3M4</item>
      <item>f8E4M3</item>
      <item>f8E4M3B11FNUZ</item>
      <item>f8E4M3FN</item>
      <item>f8E4M3FNUZ</item>
      <item>f8E5M2</item>
      <item>f8E5M2FNUZ</item>
      <item>f8E8M0FNU</item>
      <item>i1</item>
      <item>i16</item>
      <item>i32</item>
      <item>i4</item>
      <item>i64</item>
      <item>i8</item>
      <item>index</item>
      <item>si16</item>
      <item>si32</item>
      <item>si64</item>
      <item>si8</item>
      <item>tf32</item>
      <item>ui16</item>
      <item>ui32</item>
      <item>ui64</item>
      <item>ui8</item>
    </list>
    <list name="types">
      <include>element types</include>
      <item>memref</item>
      <item>none</item>
      <item>tensor</item>
      <item>tuple</item>
      <item>vector</item>
    </list>
    <list name="words">
      <include>keywords</include>
      <include>attributes</include>
    </list>
    <!-- For completion only: operations are recognised by form. -->
    <list name="operations">
      <item>affine.apply</item>
      <item>affine.for</item>
      <item>affine.load</item>
      <item>affine.store</item>
      <item>arith.addf</item>
      <item>arith.addi</item>
      <item>arith.cmpf</item>
      <item>arith.cmpi</item>
      <item>arith.constant</item>
      <item>arith.divf</item>
      <item>arith.extf</item>
      <item>arith.index_cast</item>
      <item>arith.mulf</item>
      <item>arith.muli</item>
      <item>arith.select</item>
      <item>arith.subf</item>
      <item>arith.subi</item>
      <item>arith.truncf</item>
      <item>cf.br</item>
      <item>cf.cond_br</item>
      <item>func.call</item>
      <item>func.func</item>
      <item>func.return</item>
      <item>gpu.barrier</item>
      <item>gpu.block_id</item>
      <item>gpu.func</item>
      <item>gpu.launch</item>
      <item>gpu.launch_func</item>
      <item>gpu.module</item>
      <item>gpu.return</item>
      <item>gpu.terminator</item>
      <item>gpu.thread_id</item>
      <item>linalg.fill</item>
      <item>linalg.generic</item>
      <item>linalg.matmul</item>
      <item>linalg.yield</item>
      <item>memref.alloc</item>
      <item>memref.dealloc</item>
      <item>memref.load</item>
      <item>memref.store</item>
      <item>memref.subview</item>
      <item>scf.for</item>
      <item>scf.forall</item>
      <item>scf.if</item>
      <item>scf.while</item>
      <item>scf.yield</item>
      <item>tensor.empty</item>
      <item>tensor.extract</item>
      <item>tensor.extract_slice</item>
      <item>tensor.insert</item>
      <item>tensor.insert_slice</item>
      <item>vector.broadcast</item>
      <item>vector.contract</item>
      <item>vector.transfer_read</item>
      <item>vector.transfer_write</item>
    </list>

    <contexts>
      <context name="Code" attribute="Normal" lineEndContext="#stay">
        <DetectSpaces/>
        <RegExpr String="(?:[^\s/&quot;#]|/[^/])[^ ]*?(?::\d++:\d++|\)): (?:error|warning|note|remark): .*+|" column="0" attribute="Diagnostic"/>
        <IncludeRules context="Values And Punctuation"/>
        <DetectIdentifier lookAhead="true" context="Word"/>
        <AnyChar String="0123456789" lookAhead="true" context="Number"/>
        <StringDetect String="{-#" attribute="Metadata" beginRegion="Metadata"/>
        <StringDetect String="#-}" attribute="Metadata" endRegion="Metadata"/>
        <DetectChar char="#" attribute="Alias" context="Alias With Body"/>
        <DetectChar char="!" attribute="Type" context="Dialect Type With Body"/>
        <DetectChar char="{" beginRegion="Brace"/>
        <DetectChar char="}" endRegion="Brace"/>
        <Detect2Chars char="/" char1="/" lookAhead="true" context="Comment Start"/>
        <StringDetect String="*** IR Dump " firstNonSpace="true" attribute="Banner" context="Banner"/>
        <IncludeRules context="Rare Tokens"/>
      </context>
      <context name="Values And Punctuation" attribute="Normal" lineEndContext="#pop">
        <AnyChar String=",:()=&lt;>[]-+"/>
        <DetectChar char="%" attribute="Value" context="Value"/>
      </context>
      <context name="Rare Tokens" attribute="Normal" lineEndContext="#pop">
        <DetectChar char="&quot;" lookAhead="true" context="Quoted"/>
        <DetectChar char="@" attribute="Symbol" context="Symbol"/>
        <DetectChar char="^" attribute="Block Label" context="Block Label"/>
        <DetectChar char="?" attribute="Size" context="Shape"/>
        <Detect2Chars char="*" char1="x" attribute="Size" context="Shape"/>
      </context>
      <!-- Tokens for dialect bodies and FileCheck patterns: no comments, and nothing that nests. -->
      <context name="Flat Tokens" attribute="Normal" lineEndContext="#pop">
        <IncludeRules context="Values And Punctuation"/>
        <DetectIdentifier lookAhead="true" context="Flat Word"/>
        <AnyChar String="0123456789" lookAhead="true" context="Number"/>
        <DetectChar char="#" attribute="Alias" context="Alias"/>
        <DetectChar char="!" attribute="Type" context="Dialect Type"/>
        <IncludeRules context="Rare Tokens"/>
      </context>

      <!-- Names after a sigil: all digits, or else letters, digits and $._- -->
      <context name="Value" attribute="Value" lineEndContext="#pop" fallthroughContext="#pop">
        <Int weakDeliminator="-" attribute="Value" context="#pop!Result Number"/>
        <DetectIdentifier/>
        <AnyChar String="$.-#0123456789"/>
      </context>
      <context name="Result Number" attribute="Value" lineEndContext="#pop" fallthroughContext="#pop">
        <AnyChar String="#0123456789"/>
      </context>
      <context name="Name Characters" attribute="Normal" lineEndContext="#pop">
        <DetectIdentifier/>
        <Detect2Chars char="-" char1=">" lookAhead="true" context="#pop"/>
        <AnyChar String="$.-0123456789"/>
      </context>
      <context name="Block Label" attribute="Block Label" lineEndContext="#pop" fallthroughContext="#pop">
        <IncludeRules context="Name Characters"/>
      </context>
      <context name="Alias" attribute="Alias" lineEndContext="#pop" fallthroughContext="#pop">
        <IncludeRules context="Name Characters"/>
      </context>
      <context name="Dialect Type" attribute="Type" lineEndContext="#pop" fallthroughContext="#pop">
        <IncludeRules context="Name Characters"/>
      </context>
      <context name="Alias With Body" attribute="Alias" lineEndContext="#pop" fallthroughContext="#pop">
        <IncludeRules context="Name Characters"/>
        <DetectChar char="&lt;" attribute="Normal" context="#pop!Body 1"/>
      </context>
      <context name="Dialect Type With Body" attribute="Type" lineEndContext="#pop" fallthroughContext="#pop">
        <IncludeRules context="Name Characters"/>
        <DetectChar char="&lt;" attribute="Normal" context="#pop!Body 1"/>
      </context>
      <context name="Symbol" attribute="Symbol" lineEndContext="#pop" fallthroughContext="#pop">
        <IncludeRules context="Name Characters"/>
        <DetectChar char="&quot;" attribute="Symbol" context="#pop!Quoted Symbol"/>
      </context>
      <context name="Quoted Symbol" attribute="Symbol" lineEndContext="#pop">
        <DetectChar char="&quot;" attribute="Symbol" context="#pop"/>
        <Detect2Chars char="\" char1="\"/>
        <Detect2Chars char="\" char1="&quot;"/>
      </context>

      <!--
        In a dialect's <...> body, // is content. Depth is counted only to four: the engine gives up
        unwinding a very deep stack at the line's end, which would leak into the next line.
      -->
      <context name="Body 1" attribute="Normal" lineEndContext="#pop">
        <DetectChar char="&lt;" attribute="Normal" context="Body 2"/>
        <IncludeRules context="Body"/>
      </context>
      <context name="Body 2" attribute="Normal" lineEndContext="#pop">
        <DetectChar char="&lt;" attribute="Normal" context="Body 3"/>
        <IncludeRules context="Body"/>
      </context>
      <context name="Body 3" attribute="Normal" lineEndContext="#pop">
        <DetectChar char="&lt;" attribute="Normal" context="Body 4"/>
        <IncludeRules context="Body"/>
      </context>
      <context name="Body 4" attribute="Normal" lineEndContext="#pop">
        <IncludeRules context="Body"/>
      </context>
      <context name="Body" attribute="Normal" lineEndContext="#pop">
        <DetectSpaces/>
        <Detect2Chars char="-" char1=">"/>
        <Detect2Chars char=">" char1="="/>
        <DetectChar char=">" attribute="Normal" context="#pop"/>
        <DetectChar char="{" beginRegion="Brace"/>
        <DetectChar char="}" endRegion="Brace"/>
        <IncludeRules context="Flat Tokens"/>
      </context>

      <context name="Word" attribute="Normal" lineEndContext="#pop">
        <StringDetect String="tensor&lt;" lookAhead="true" context="#pop!Shaped Type"/>
        <StringDetect String="memref&lt;" lookAhead="true" context="#pop!Shaped Type"/>
        <StringDetect String="vector&lt;" lookAhead="true" context="#pop!Shaped Type"/>
        <IncludeRules context="Flat Word"/>
      </context>
      <context name="Flat Word" attribute="Normal" lineEndContext="#pop">
        <!-- Before the lists, as any word can name an attribute. The other forms are unit attributes. -->
        <RegExpr String="&start;(?:&name;&assigned;|(?&lt;=\{)&name;(?=[,}])|(?&lt;=, )(?:&name;(?=\})|&dotted;(?=,)))" attribute="Attribute Name" context="#pop"/>
        <keyword String="types" attribute="Type" context="#pop"/>
        <keyword String="words" attribute="Keyword" context="#pop"/>
        <!-- An empty last alternative stops a pattern from searching the rest of the line. -->
        <RegExpr String="&dotted;(?&lt;!\.func|\.module|\.return|\.yield|\.launch|\.terminator)|" attribute="Operation" context="#pop"/>
        <RegExpr String="&start;&dotted;" attribute="Keyword" context="#pop"/>
        <RegExpr String="(?&lt;![A-Za-wyz0-9_])[su]?i[0-9]++\b" attribute="Type" context="#pop"/>
        <!-- Operations of the default dialect have no dot, so their place gives them away. -->
        <RegExpr String="(?&lt;= = )&name;(?=\(| [-%@^&quot;\w\[{])" attribute="Operation" context="#pop"/>
        <RegExpr String="&name;(?= [%@^])|" firstNonSpace="true" attribute="Operation" context="#pop"/>
        <!-- The words of an operation's own syntax stand between its operands, or before a list of them. -->
        <RegExpr String="(?&lt;=[\w)\]>] )[a-z_]++(?= [%@^]| (?:tensor|memref|vector)&lt;|, %|\(%|&lt;\w++[,>])|" attribute="Keyword" context="#pop"/>
        <RegExpr String="[ds][0-9]++\b|" attribute="Value" context="#pop"/>
        <!-- A shape goes on after a placeholder or capture: {rows}x4xf32. -->
        <RegExpr String="(?&lt;=[}\]])x" attribute="Size" context="#pop!Shape"/>
        <DetectIdentifier attribute="Normal" context="#pop!Rest Of Word"/>
      </context>
      <context name="Rest Of Word" attribute="Normal" lineEndContext="#pop" fallthroughContext="#pop">
        <AnyChar String="$.0123456789"/>
        <DetectIdentifier/>
      </context>

      <context name="Shaped Type" attribute="Normal" lineEndContext="#pop">
        <DetectIdentifier attribute="Type"/>
        <DetectChar char="&lt;" attribute="Normal" context="#pop!Shape"/>
      </context>
      <context name="Shape" attribute="Size" lineEndContext="#pop" fallthroughContext="#pop">
        <AnyChar String="x0123456789?*"/>
        <keyword String="element types" attribute="Type" context="#pop"/>
        <Detect2Chars char="[" char1="[" lookAhead="true" context="#pop"/>
        <AnyChar String="[]" attribute="Normal"/>
      </context>
      <context name="Number" attribute="Normal" lineEndContext="#pop">
        <!-- 0x4xf32 is a shape anywhere, but 0xf32 only where a shape must stand. -->
        <RegExpr String="(?&lt;![0-9])(?:(?!0x[0-9A-Fa-f]++(?!x))[0-9]++\]?x|(?&lt;=tensor&lt;|memref&lt;|vector&lt;)0x)" lookAhead="true" context="#pop!Shape"/>
        <Float attribute="Float" context="#pop"/>
        <HlCHex attribute="Hex" context="#pop"/>
        <Int attribute="Decimal" context="#pop"/>
        <AnyChar String="0123456789" attribute="Decimal" context="#pop"/>
      </context>

      <context name="Quoted" attribute="String" lineEndContext="#pop">
        <RegExpr String="&quot;[^&quot;\\]*+&quot;(?!\(|\s*+=)|" attribute="String" context="#pop"/>
        <IncludeRules context="Quoted Names"/>
        <DetectChar char="&quot;" attribute="String" context="#pop!String"/>
      </context>
      <context name="Quoted Names" attribute="String" lineEndContext="#pop">
        <!-- Operands must follow: a named location, "name"("file":1:2), has brackets too. -->
        <RegExpr String="&quot;[^&quot;\\]++&quot;(?=\(\s*+(?:[%){$\[]|$))|" attribute="Operation" context="#pop"/>
        <RegExpr String="&quoted;&assigned;|" attribute="Attribute Name" context="#pop"/>
      </context>
      <context name="String" attribute="String" lineEndContext="#pop">
        <DetectChar char="&quot;" attribute="String" context="#pop"/>
        <RegExpr String="[^&quot;\\]++|"/>
        <IncludeRules context="Escape"/>
      </context>
      <context name="Escape" attribute="String" lineEndContext="#pop">
        <RegExpr String="\\(?:[&quot;\\nt]|[0-9A-Fa-f]{2})" attribute="Escape"/>
      </context>

      <context name="Comment Start" attribute="Comment" lineEndContext="#pop">
        <StringDetect String="// -----//" attribute="Banner" context="#pop!Banner"/>
        <StringDetect String="// *** IR Dump " attribute="Banner" context="#pop!Banner"/>
        <StringDetect String="// -----" lookAhead="true" context="#pop!Dashes"/>
        <Detect2Chars char="/" char1="/" attribute="Comment" context="#pop!Directive"/>
      </context>
      <context name="Dashes" attribute="Comment" lineEndContext="#pop" fallthroughContext="#pop!Comment">
        <RegExpr String="// -----\s*+$|" attribute="Separator" context="#pop"/>
      </context>
      <context name="Banner" attribute="Banner" lineEndContext="#pop">
        <RegExpr String=".++"/>
      </context>
      <context name="Comment" attribute="Comment" lineEndContext="#pop">
        <RegExpr String=".++"/>
      </context>
      <!-- The prefixes in use are named only on RUN lines, so any word in capitals is taken for one. -->
      <context name="Directive" attribute="Comment" lineEndContext="#pop" fallthroughContext="#pop!Comment">
        <DetectSpaces/>
        <DetectChar char="/"/>
        <RegExpr String="(?!(?:RUN|COM|REQUIRES|UNSUPPORTED|XFAIL|DEFINE|REDEFINE):)&checkPrefix;:|" attribute="Directive" context="#pop!Check"/>
        <RegExpr String="(?:RUN|COM|REQUIRES|UNSUPPORTED|XFAIL|DEFINE|REDEFINE):" attribute="Directive" context="#pop!Comment"/>
        <RegExpr String="&checkPrefix;\{LITERAL\}:|" attribute="Directive" context="#pop!Literal Check"/>
        <RegExpr String="expected-(?:error|warning|note|remark)(?:-re)?\b(?:\s*+@(?:[-+]\d++|above|below|unknown))?" attribute="Directive" context="#pop!Expectation"/>
        <RegExpr String="&prose;\b|" attribute="Alert" context="#pop!Comment"/>
      </context>
      <context name="Expectation" attribute="Comment" lineEndContext="#pop">
        <RegExpr String="\{\{.*+" attribute="String"/>
      </context>

      <context name="Check" attribute="Normal" lineEndContext="#pop">
        <DetectSpaces/>
        <IncludeRules context="Captures"/>
        <DetectChar char="&quot;" lookAhead="true" context="Check Quoted"/>
        <IncludeRules context="Flat Tokens"/>
      </context>
      <context name="Literal Check" attribute="Normal" lineEndContext="#pop">
        <DetectSpaces/>
        <IncludeRules context="Flat Tokens"/>
      </context>
      <context name="Check Quoted" attribute="String" lineEndContext="#pop">
        <IncludeRules context="Quoted Names"/>
        <DetectChar char="&quot;" attribute="String" context="#pop!Check String"/>
      </context>
      <context name="Check String" attribute="String" lineEndContext="#pop">
        <DetectIdentifier/>
        <DetectChar char="&quot;" attribute="String" context="#pop"/>
        <IncludeRules context="Captures"/>
        <IncludeRules context="Escape"/>
      </context>
      <context name="Captures" attribute="Normal" lineEndContext="#pop">
        <Detect2Chars char="[" char1="[" lookAhead="true" context="Capture Start"/>
        <Detect2Chars char="{" char1="{" attribute="Pattern" context="Pattern"/>
      </context>
      <!-- Two brackets also open a nested list, or a list whose first item is a capture. -->
      <context name="Capture Start" attribute="Normal" lineEndContext="#pop">
        <RegExpr String="\[\[[$@]?[A-Za-z_]\w*+(?:[-+]\d++|:[^\[\]\\]*+)?\]\]|" attribute="Capture" context="#pop"/>
        <RegExpr String="\[\[(?:#|\$?[A-Za-z_]\w*+:)|" attribute="Capture" context="#pop!Capture"/>
        <DetectChar char="[" attribute="Normal" context="#pop"/>
      </context>
      <context name="Capture" attribute="Capture" lineEndContext="#pop">
        <Detect2Chars char="]" char1="]" attribute="Capture" context="#pop"/>
        <Detect2Chars char="\" char1="\"/>
        <Detect2Chars char="\" char1="["/>
        <Detect2Chars char="\" char1="]"/>
        <DetectChar char="[" attribute="Capture" context="Character Class"/>
      </context>
      <context name="Character Class" attribute="Capture" lineEndContext="#pop">
        <DetectChar char="]" attribute="Capture" context="#pop"/>
        <RegExpr String="\[:[a-z]++:\]"/>
      </context>
      <context name="Pattern" attribute="Pattern" lineEndContext="#pop">
        <Detect2Chars char="}" char1="}" attribute="Pattern" context="#pop"/>
      </context>
    </contexts>

    <itemDatas>
      <itemData name="Normal" defStyleNum="dsNormal" spellChecking="false"/>
      <itemData name="Operation" defStyleNum="dsFunction" spellChecking="false"/>
      <itemData name="Keyword" defStyleNum="dsKeyword" spellChecking="false"/>
      <itemData name="Value" defStyleNum="dsVariable" spellChecking="false"/>
      <itemData name="Type" defStyleNum="dsDataType" spellChecking="false"/>
      <itemData name="Attribute Name" defStyleNum="dsAttribute" spellChecking="false"/>
      <itemData name="Symbol" defStyleNum="dsImport" spellChecking="false"/>
      <itemData name="Block Label" defStyleNum="dsOthers" spellChecking="false"/>
      <itemData name="Alias" defStyleNum="dsConstant" spellChecking="false"/>
      <itemData name="Size" defStyleNum="dsDecVal" spellChecking="false"/>
      <itemData name="Decimal" defStyleNum="dsDecVal" spellChecking="false"/>
      <itemData name="Hex" defStyleNum="dsBaseN" spellChecking="false"/>
      <itemData name="Float" defStyleNum="dsFloat" spellChecking="false"/>
      <itemData name="String" defStyleNum="dsString" spellChecking="false"/>
      <itemData name="Escape" defStyleNum="dsSpecialChar" spellChecking="false"/>
      <itemData name="Metadata" defStyleNum="dsPreprocessor" spellChecking="false"/>
      <itemData name="Comment" defStyleNum="dsComment" spellChecking="true"/>
      <itemData name="Alert" defStyleNum="dsAlert" spellChecking="false"/>
      <itemData name="Diagnostic" defStyleNum="dsWarning" spellChecking="false"/>
      <itemData name="Banner" defStyleNum="dsRegionMarker" spellChecking="false"/>
      <itemData name="Separator" defStyleNum="dsDocumentation" spellChecking="false"/>
      <itemData name="Directive" defStyleNum="dsAnnotation" spellChecking="false"/>
      <itemData name="Capture" defStyleNum="dsCommentVar" spellChecking="false"/>
      <itemData name="Pattern" defStyleNum="dsSpecialString" spellChecking="false"/>
    </itemDatas>
  </highlighting>

  <general>
    <comments>
      <comment name="singleLine" start="//" position="afterwhitespace"/>
    </comments>
    <keywords casesensitive="true" weakDeliminator="." additionalDeliminator="#@&quot;"/>
  </general>
</language>
