<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE language>
<!--
  NVIDIA's machine code as nvdisasm and cuobjdump print it. The stylesheet language keeps *.sass in other editors.
-->
<language name="NVIDIA SASS" section="Assembler" extensions="*.sass" priority="-1"
          version="1" kateversion="5.79" author="kernelpad contributors" license="MIT">
  <highlighting>
    <contexts>
      <context name="Code" attribute="Normal" lineEndContext="#stay">
        <DetectSpaces/>
        <AnyChar String=",;[]()+-|`:!~"/>
        <Detect2Chars char="/" char1="/" attribute="Comment" context="Comment"/>
        <RegExpr String="/\*.*?\*/|" attribute="Comment"/>
        <RangeDetect char="&quot;" char1="&quot;" attribute="String"/>
        <RegExpr String="@!?U?P[\dT]\b|" attribute="Control Flow"/>
        <RegExpr String="\.L_\w++|" attribute="Label"/>
        <RegExpr String="(?&lt;=\w|\])\.\w++|" attribute="Modifier"/>
        <RegExpr String="\.[\w.$]++|" attribute="Directive"/>
        <RegExpr String="(?:U?(?:R(?:\d++|Z)|P[\dT])|B\d++|SB\d)\b|" attribute="Register"/>
        <RegExpr String="SRZ\b|SR_[\w.]++|(?:c|cx|g?desc)(?=\[)|" attribute="Special Register"/>
        <RegExpr String="(?:BRA|BRX|BSSY|BSYNC|BREAK|CALL|EXIT|JMP|KILL|RET|WARPSYNC|YIELD)\b|" attribute="Control Flow"/>
        <RegExpr String="[A-Z][A-Z\d_]++\b|" attribute="Instruction"/>
        <HlCHex attribute="Hex"/>
        <Float attribute="Float"/>
        <Int attribute="Decimal"/>
        <DetectIdentifier/>
      </context>
      <context name="Comment" attribute="Comment" lineEndContext="#pop">
        <RegExpr String=".++"/>
      </context>
    </contexts>

    <itemDatas>
      <itemData name="Normal" defStyleNum="dsNormal" spellChecking="false"/>
      <itemData name="Directive" defStyleNum="dsKeyword" spellChecking="false"/>
      <itemData name="Control Flow" defStyleNum="dsControlFlow" spellChecking="false"/>
      <itemData name="Instruction" defStyleNum="dsFunction" spellChecking="false"/>
      <itemData name="Modifier" defStyleNum="dsAttribute" spellChecking="false"/>
      <itemData name="Register" defStyleNum="dsVariable" spellChecking="false"/>
      <itemData name="Special Register" defStyleNum="dsBuiltIn" spellChecking="false"/>
      <itemData name="Label" defStyleNum="dsOthers" spellChecking="false"/>
      <itemData name="Decimal" defStyleNum="dsDecVal" spellChecking="false"/>
      <itemData name="Hex" defStyleNum="dsBaseN" spellChecking="false"/>
      <itemData name="Float" defStyleNum="dsFloat" spellChecking="false"/>
      <itemData name="String" defStyleNum="dsString" spellChecking="false"/>
      <itemData name="Comment" defStyleNum="dsComment" spellChecking="false"/>
    </itemDatas>
  </highlighting>

  <general>
    <comments>
      <comment name="singleLine" start="//" position="afterwhitespace"/>
    </comments>
    <keywords casesensitive="true"/>
  </general>
</language>
