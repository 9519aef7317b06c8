package codexsurface

import java.util.jar.JarFile
import kotlin.metadata.KmClass
import kotlin.metadata.KmClassifier
import kotlin.metadata.KmDeclarationContainer
import kotlin.metadata.KmFunction
import kotlin.metadata.KmProperty
import kotlin.metadata.KmType
import kotlin.metadata.KmTypeParameter
import kotlin.metadata.KmValueParameter
import kotlin.metadata.KmVariance
import kotlin.metadata.Modality
import kotlin.metadata.Visibility
import kotlin.metadata.declaresDefaultValue
import kotlin.metadata.isConst
import kotlin.metadata.isFunInterface
import kotlin.metadata.isInfix
import kotlin.metadata.isNullable
import kotlin.metadata.isOperator
import kotlin.metadata.isReified
import kotlin.metadata.isSuspend
import kotlin.metadata.jvm.KotlinClassMetadata
import kotlin.metadata.jvm.annotations
import kotlin.metadata.kind
import kotlin.metadata.modality
import kotlin.metadata.visibility

/** The public declarations of a jar as Kotlin sees them, read from the compiler's metadata: `Owner | declaration`. */
fun declarationsOf(jar: JarFile): List<String> {
    val names = jar.entries().toList().map { it.name }.filter { it.endsWith(".class") }
    val loader = ClassLoader.getSystemClassLoader()
    val metadata = names.mapNotNull { name ->
        val loaded = Class.forName(name.removeSuffix(".class").replace('/', '.'), false, loader)
        loaded.getAnnotation(Metadata::class.java)?.let(KotlinClassMetadata::readStrict)
    }
    val classes = metadata.filterIsInstance<KotlinClassMetadata.Class>().map { it.kmClass }.associateBy { it.name }
    fun isPublic(name: String): Boolean = classes[name]?.visibility in VISIBLE &&
        ('.' !in name || isPublic(name.substringBeforeLast('.')))

    val members = classes.values.filter { isPublic(it.name) }.flatMap { owner ->
        val outer = owner.name.substringBeforeLast('.')
        val scope = Scope(owner.typeParameters + classes[outer]?.typeParameters.orEmpty())
        (scope.heading(owner) + scope.members(owner)).map { "${short(owner.name)} | $it" }
    }
    val topLevel = metadata.filterIsInstance<KotlinClassMetadata.FileFacade>().flatMap { file ->
        Scope(emptyList()).members(file.kmPackage).map { "top level | $it" }
    }
    return (members + topLevel).filterNot(SERIALIZATION::containsMatchIn).sorted()
}

private val VISIBLE = setOf(Visibility.PUBLIC, Visibility.PROTECTED)

/** These have no parameter that a program names, and the listing of the JVM's view has them. */
private val ROUTINE = Regex("component\\d+|equals|hashCode|toString")

/** What the serialization plugin adds to a class. */
private val SERIALIZATION =
    Regex("""\| companion object$|fun (<.*> )?(serializer|write[$]Self)\(|SerializationConstructorMarker""")

private fun short(name: String) = name.removePrefix("codexsurface/").takeIf { it != name }?.replace('/', '.')
    ?: name.substringAfterLast('/')

private fun words(vararg words: Pair<Boolean, String>) = words.filter { it.first }.joinToString("") { it.second + " " }

private fun modifiers(visibility: Visibility, modality: Modality) = words(
    (visibility == Visibility.PROTECTED) to "protected",
    (modality != Modality.FINAL) to modality.name.lowercase(),
)

/** Spells declarations in which these type parameters are visible. */
private class Scope(private val known: List<KmTypeParameter>) {
    fun heading(owner: KmClass): List<String> {
        val kind = modifiers(owner.visibility, owner.modality) + words(owner.isFunInterface to "fun") +
            owner.kind.name.lowercase().replace('_', ' ')
        val constructors = owner.constructors.filter { it.visibility in VISIBLE }.map {
            modifiers(it.visibility, Modality.FINAL) + "constructor(${parameters(it.valueParameters)})"
        }
        return listOf("$kind ${generics(owner.typeParameters)}".trim()) +
            owner.supertypes.map(::type).filter { it != "Any" }.map { "extends $it" } +
            owner.sealedSubclasses.map { "case ${short(it)}" } +
            owner.kmEnumEntries.map { "case ${it.name}" } +
            constructors
    }

    fun members(owner: KmDeclarationContainer): List<String> {
        val functions = owner.functions.filter { it.visibility in VISIBLE && !ROUTINE.matches(it.name) }
        return functions.map { Scope(it.typeParameters + known).function(it) } +
            owner.properties.filter { it.visibility in VISIBLE }.map { Scope(it.typeParameters + known).property(it) } +
            owner.typeAliases.filter { it.visibility in VISIBLE }
                .map { "typealias ${it.name} = ${Scope(it.typeParameters).type(it.expandedType)}" }
    }

    private fun function(it: KmFunction) = modifiers(it.visibility, it.modality) +
        words(it.isSuspend to "suspend", it.isOperator to "operator", it.isInfix to "infix") +
        "fun ${generics(it.typeParameters)}${receiver(it.receiverParameterType)}${it.name}" +
        "(${parameters(it.valueParameters)}): ${type(it.returnType)}"

    private fun property(it: KmProperty) = modifiers(it.visibility, it.modality) + words(it.isConst to "const") +
        (if (it.setter?.visibility in VISIBLE) "var " else "val ") +
        "${generics(it.typeParameters)}${receiver(it.receiverParameterType)}${it.name}: ${type(it.returnType)}"

    private fun receiver(type: KmType?) = type?.let { type(it) + "." }.orEmpty()

    private fun parameters(all: List<KmValueParameter>) = all.joinToString {
        words((it.varargElementType != null) to "vararg") + "${it.name}: ${type(it.varargElementType ?: it.type)}" +
            if (it.declaresDefaultValue) " = ..." else ""
    }

    private fun generics(all: List<KmTypeParameter>) = if (all.isEmpty()) {
        ""
    } else {
        all.joinToString(prefix = "<", postfix = "> ") { one ->
            words(one.isReified to "reified") + variance(one.variance) + one.name +
                one.upperBounds.joinToString("") { " : ${type(it)}" }
        }
    }

    private fun variance(variance: KmVariance?) =
        words((variance == KmVariance.IN) to "in", (variance == KmVariance.OUT) to "out")

    fun type(type: KmType): String {
        val name = when (val classifier = type.classifier) {
            is KmClassifier.Class -> short(classifier.name)
            is KmClassifier.TypeAlias -> short(classifier.name)
            is KmClassifier.TypeParameter -> known.first { it.id == classifier.id }.name
        }
        val arguments = type.arguments.map { variance(it.variance) + (it.type?.let(::type) ?: "*") }
        val hasReceiver = type.annotations.any { it.className == "kotlin/ExtensionFunctionType" }
        return words(type.isSuspend to "suspend", hasReceiver to "extension") + name +
            (if (arguments.isEmpty()) "" else arguments.joinToString(prefix = "<", postfix = ">")) +
            if (type.isNullable) "?" else ""
    }
}
