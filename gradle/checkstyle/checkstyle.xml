<?xml version="1.0"?>
<!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN"
    "https://checkstyle.org/dtds/configuration_1_3.dtd">
<!-- No rule limits the names of types, methods and constants, or counts parameters: NVIDIA and JCuda fix those. -->
<module name="Checker">
  <property name="charset" value="UTF-8"/>
  <module name="FileTabCharacter"/>
  <module name="NewlineAtEndOfFile"/>
  <module name="LineLength">
    <property name="max" value="120"/>
  </module>
  <module name="RegexpSingleline">
    <property name="format" value="\s+$"/>
    <property name="message" value="Trailing white space."/>
  </module>

  <module name="TreeWalker">
    <module name="AvoidStarImport"/>
    <module name="RedundantImport"/>
    <module name="UnusedImports"/>

    <module name="ArrayTypeStyle"/>
    <module name="GenericWhitespace"/>
    <module name="Indentation">
      <property name="lineWrappingIndentation" value="4"/>
    </module>
    <module name="LeftCurly"/>
    <module name="ModifierOrder"/>
    <module name="NeedBraces"/>
    <module name="OneStatementPerLine"/>
    <module name="OuterTypeFilename"/>
    <module name="PackageName"/>
    <module name="RightCurly"/>
    <module name="UpperEll"/>
    <module name="WhitespaceAfter"/>

    <module name="CovariantEquals"/>
    <module name="DefaultComesLast"/>
    <module name="EmptyCatchBlock"/>
    <module name="EmptyStatement"/>
    <module name="EqualsHashCode"/>
    <module name="FallThrough"/>
    <module name="NoFinalizer"/>
    <module name="SimplifyBooleanExpression"/>
    <module name="SimplifyBooleanReturn"/>
    <module name="StringLiteralEquality"/>
    <module name="UnusedLocalVariable"/>
  </module>
</module>
