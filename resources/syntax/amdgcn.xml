<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE language>
<!--
  The assembly of AMD's GPUs as LLVM writes it. Instructions are recognised by their prefixes.
-->
<language name="AMD GPU Assembly" section="Assembler" extensions="*.amdgcn" priority="10"
          version="1" kateversion="5.79" author="kernelpad contributors" license="MIT">
  <highlighting>
    <contexts>
      <context name="Code" attribute="Normal" lineEndContext="#stay">
        <DetectSpaces/>
        <AnyChar String=",[]()+-|:"/>
        <DetectChar char=";" attribute="Comment" context="Comment"/>
        <Detect2Chars char="/" char1="/" attribute="Comment" context="Comment"/>
        <RangeDetect char="&quot;" char1="&quot;" attribute="String"/>
        <RegExpr String="\.L[\w.$]++|" attribute="Label"/>
        <RegExpr String="\.[A-Za-z_][\w.$]*+|" attribute="Directive"/>
        <RegExpr String="s_(?:c?branch|endpgm|setpc|swappc|call|trap)\w*+|" attribute="Control Flow"/>
        <RegExpr String="(?:[sv]|ds|global|flat|scratch|t?buffer|image)_\w++|" attribute="Instruction"/>
        <RegExpr String="(?:[sva]|ttmp)(?:\d++\b|\[\d++:\d++\])|" attribute="Register"/>
        <RegExpr String="(?:(?:exec|vcc)(?:_lo|_hi)?|scc|m0|null|off)\b|" attribute="Special Register"/>
        <RegExpr String="(?:glc|slc|dlc|sc[01]|nt|offen|idxen|clamp|\w+cnt)\b|\w++(?=:\S)|" attribute="Modifier"/>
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
      <comment name="singleLine" start=";" position="afterwhitespace"/>
    </comments>
    <keywords casesensitive="true"/>
  </general>
</language>
