<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE language>
<!--
  Markdown's prose. No state passes from line to line, since the code between fences is coloured apart.
  The stock definition would load those of some forty other languages for it.
-->
<language name="Quick Markdown" section="Markup" extensions="" hidden="true"
          version="1" kateversion="5.79" author="kernelpad contributors" license="MIT">
  <highlighting>
    <contexts>
      <context name="Prose" attribute="Text" lineEndContext="#stay">
        <RegExpr String="#{1,6}(?:\s.*|$)" attribute="Heading" firstNonSpace="true"/>
        <RegExpr String="(?:`{3,}[^`]*|~{3,}.*|[-=*_]{3,}\s*)$" attribute="Rule" firstNonSpace="true"/>
        <RegExpr String="(?:[-+*]|\d{1,9}[.)])(?=\s)|&gt;+" attribute="Marker" firstNonSpace="true"/>
        <RegExpr String="\\[^\w\s]" attribute="Text"/>
        <RegExpr String="(`++).{1,500}?\1" attribute="Code"/>
        <RegExpr String="(\*\*|__)\S.{0,500}?\1" attribute="Strong"/>
        <RegExpr String="\*[^\s*][^*]{0,500}\*|_[^\s_][^_]{0,500}_(?!\w)" attribute="Emphasis"/>
        <RegExpr String="!?\[[^][]{0,500}\](?=\()" attribute="Link" context="Target"/>
        <RegExpr String="https?://[^\s&lt;&gt;)]+" attribute="Link"/>
        <RegExpr String="\$\$[^$]{0,500}\$\$|\$[^\s$][^$]{0,500}(?&lt;=\S)\$" attribute="Formula"/>
        <RegExpr String="&lt;!--.{0,500}?--&gt;|&lt;/?[a-zA-Z][^&lt;&gt;]{0,500}&gt;" attribute="Rule"/>
        <DetectIdentifier/>
      </context>
      <context name="Target" attribute="Rule" lineEndContext="#pop">
        <DetectChar char=")" attribute="Rule" context="#pop"/>
      </context>
    </contexts>
    <itemDatas>
      <itemData name="Text" defStyleNum="dsNormal"/>
      <itemData name="Heading" defStyleNum="dsKeyword"/>
      <itemData name="Rule" defStyleNum="dsComment"/>
      <itemData name="Marker" defStyleNum="dsSpecialChar"/>
      <itemData name="Code" defStyleNum="dsVerbatimString"/>
      <itemData name="Strong" defStyleNum="dsDataType"/>
      <itemData name="Emphasis" defStyleNum="dsAttribute"/>
      <itemData name="Link" defStyleNum="dsFunction"/>
      <itemData name="Formula" defStyleNum="dsConstant"/>
    </itemDatas>
  </highlighting>
</language>
